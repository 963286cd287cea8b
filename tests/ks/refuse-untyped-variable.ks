// refused: 2:5 needs a type
var x = 0
