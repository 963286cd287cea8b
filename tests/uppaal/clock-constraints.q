A[] P.b imply (x - y == 3 && y < 5)
A[] P.c imply (y >= 1 && y <= 2)
E<> P.d && y < 1
E<> P.d && y > 1
E<> P.d && y == 1
E<> P.e && y > 4
E<> P.e && y >= 1 && y <= 4
A[] P.b imply ((y > 1) == (x > 4))
A[] P.b imply (y > 1 ? x > 4 : x <= 4)
sup{P.b}: y
