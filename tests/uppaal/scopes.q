E<> seen == 107 && P.v == 2 && v == 1
A[] sum + double + sup + E == 10
