// refused: 4:13 should be true or false
var x : 0..1
init a
a -> a when x
