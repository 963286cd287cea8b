-- refused: 3:22 expected `;`
var x: boolean;
startstate x := false
  x := true end;
