E<> P.b && total == 15
