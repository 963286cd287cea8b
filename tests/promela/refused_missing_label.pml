// refused: 4 there is no label `away`
// A jump to nowhere.

init { goto away }
