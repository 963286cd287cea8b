// refused: 2:16 5 is not in the range 0..3
var x : 0..3 = 5
