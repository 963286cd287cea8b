E<> P.b
A[] P.b imply (a[0] == 5 && a[1] == 7 && a[2] == 1 && a[3] == 0 && i == 2 && steps == 3)
A[] P.b imply (j == 4 && k == 4 && m == 11 && n == 45 && flag == 1)
A[] P.b imply (chosen[0] == 0 && chosen[1] == 9 && x == 3 && y == 3)
