// refused: 4:17 separated by `;`
var x, y : 0..1
init a
a -> a do x := 1, y := 0
