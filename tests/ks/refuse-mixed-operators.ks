// refused: 3:20 not clear whether
system A { init a }
system B = A ||| A || A
