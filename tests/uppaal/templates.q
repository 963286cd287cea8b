E<> forall (i : id_t) Twice(i).done
A[] Twice(1).done imply (totals[1] == 6 && Twice(1).doubled() == 12 && Twice(1).left == 0)
A[] Twice(turn).done imply Twice(turn).total == 10
A[] forall (r : id_t) forall (c : int[0, 2]) Grid(r, c).code == 10 * r + c
A[] Grid(turn, turn - 1).code == 21 && Twice(2).step == 5
A[] forall (i : id_t) i < 2 imply Twice(i + 1).step == 5
E<> Twice(3).done
E<> Adder.done
