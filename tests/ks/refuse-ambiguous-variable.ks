// refused: 4:7 several components
system A { var x : bool; init a }
system B = A ||| A
check x
