// refused: 3:10 repeat more than
init a
for i in 0..2000000000: a -> a
