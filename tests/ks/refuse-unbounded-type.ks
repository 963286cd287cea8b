// refused: 2:9 not a type
var x : int
