A[] P.a ? n == 5 : n == 8 && old == 5 && steps == 3
