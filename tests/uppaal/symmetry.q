A[] forall (i : id_t) P(i).b imply (last == i && asked[i])
E<> forall (i : id_t) P(i).c
E<> (sum (i : id_t) P(i).b) == 2
