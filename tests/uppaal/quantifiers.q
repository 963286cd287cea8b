A[] P.b imply (all_below(39) && !all_below(38) && any_is(38) && !any_is(7) && total() == 380)
sup{P.b}: x[0]
E<> P.b && exists (i : int[18, 19]) x[i] > 24
A[] (forall (i : int[1, 0]) false) && !(exists (i : int[1, 0]) true)
A[] forall (i : int[0, 1]) exists (j : int[0, 1]) i != j
