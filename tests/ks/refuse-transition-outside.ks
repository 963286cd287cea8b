// refused: 3:1 cannot stand outside
system A { init a }
a -> b
