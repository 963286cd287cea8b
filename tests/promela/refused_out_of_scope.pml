// refused: 4 lasts only to the end
// A variable of an inner block.

init { atomic { byte k }; k = 1 }
