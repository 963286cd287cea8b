-- refused: 5:11 changes the state
var x: boolean;
function f(): boolean; begin x := true; return x end;
startstate x := false end;
invariant f();
