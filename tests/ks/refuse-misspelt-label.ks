// refused: 4:9 did you mean `busy`
init a
a {busy} -> a
check G bussy
