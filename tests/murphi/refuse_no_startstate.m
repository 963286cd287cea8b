-- refused: 2:16 no `startstate`
var x: boolean;
