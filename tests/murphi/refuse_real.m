-- refused: 2:8 `real` numbers
var x: real(4, 10);
