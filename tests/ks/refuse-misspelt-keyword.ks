// refused: 2:1 did you mean `system`
sytem A { init a }
