E<> P.b
E<> P.c
