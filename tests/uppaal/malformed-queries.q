E<> P.nowhere
E<> n = 1
A[] (P.a imply A<> n == 1)
n == 0
E<> (n == 0
E<> n § 1
E<> x
E<> x' == 0
E<> n == 0
