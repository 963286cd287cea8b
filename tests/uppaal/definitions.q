A[] TWICE == 14 && T[1] == 4
