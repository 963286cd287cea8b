A<> Boss.b and total == 10
A[] not Boss.b && x < 2
