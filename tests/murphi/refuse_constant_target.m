-- refused: 3:37 cannot be changed
var x: boolean;
procedure p(b: boolean); begin x:=b;b := x end;
startstate p(true) end;
