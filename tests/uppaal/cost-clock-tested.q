E<> P.b && cost > 2
