// refused: 5:13 only properties and labels
var x : 0..1
label full = x = 1
init a
a -> a when full
