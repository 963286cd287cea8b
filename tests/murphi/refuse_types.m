-- refused: 4:11 must be a boolean
var x: boolean;
startstate x := false end;
rule x := 1 end;
