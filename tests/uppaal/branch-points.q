E<> P.b && n == 20
E<> P.c && n == 8
A[] P.c == Q.b
