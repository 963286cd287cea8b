-- refused: 2:11 too large
var x: 0..4294967295;
