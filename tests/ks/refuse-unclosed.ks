// refused: 3 expected `}`
system A {
  init a
system B = A
