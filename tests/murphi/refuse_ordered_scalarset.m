-- refused: 4:11 must be an integer
type Node: scalarset(2);
var a, b: Node;
invariant a < b;
