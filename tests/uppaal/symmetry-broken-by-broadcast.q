A[] (forall (i : id_t) P(i).c) imply last != start
