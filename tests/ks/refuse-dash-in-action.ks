// refused: 3:4 expected `->`
init a
a -insert-coin-> a
