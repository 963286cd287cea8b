// refused: 2:1 no initial state
a -> b
