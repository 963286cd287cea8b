// refused: 2:11 division by zero
const N = 1 / 0
