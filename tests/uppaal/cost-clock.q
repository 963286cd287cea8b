A<> P.b
E<> x > 5
E[<=5; 10](max: cost)
