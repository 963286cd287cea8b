// refused: 3:32 only a property or a label
system A { init a }
system B { init b; b -> b when A.a }
