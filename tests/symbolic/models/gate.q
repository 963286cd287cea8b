A[] inside <= 2
E<> inside == 2
A[] not deadlock
A[] inside < 2
