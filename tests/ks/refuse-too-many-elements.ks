// refused: 2:5 more than
var a[100000][100000] : bool
