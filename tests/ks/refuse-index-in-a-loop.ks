// refused: 3:26 no label, state or variable `s[2]`
init s[0], s[1]
for i in 0..2: check F G s[i]
