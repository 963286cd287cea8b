-- refused: 2 too large
var x: array [0..99999] of array [0..99999] of boolean;
