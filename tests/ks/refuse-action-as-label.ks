// refused: 4:11 write `@coin`
init a
a -coin-> a
check G F coin
