// refused: 2:12 a part of itself
system A = A ||| A
