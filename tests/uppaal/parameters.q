E<> P.b && a[0] == 60 && a[2] == 1 && kept == 3 && early == 50
A[] P.b imply (twice == 4 && viewed == 6)
A[] through_local() == 21
