-- refused: 4:11 `y` is not declared
var x: boolean;
startstate x := false end;
rule x := y end;
