// refused: 4:13 `x := x + 1`
var x : 0..1
init a
a -> a do x = 1
