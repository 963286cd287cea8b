A[] forall (i : id_t) P(i).c imply asked[i]
A[] (sum (i : id_t) P(i).c) <= 1
