A[] not (P(0).cs and P(1).cs)
E<> P(0).cs
A[] not deadlock
