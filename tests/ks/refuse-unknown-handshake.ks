// refused: 3:17 did you mean `enter`
system A { init a; a -enter-> a }
system B = A ||{entre} A
