sup{P.b}: x - y
inf{P.b}: x - y
sup: y - x
inf: age - x
sup: -x
E<> y - x > 4
E<> y - x >= 5
sup: age - x
