E<> P.c && first <= 1
E<> first == 2
E<> first == 3
