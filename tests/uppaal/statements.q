A[] triangle(limit) == 55 && triangle(4) == 10
A[] halvings(limit) == 3 && once(-limit) == 1 && once(limit) == 10 && countdown(limit) == 10
A[] first_multiple(limit) == 20 && first_multiple(limit * 3) == -1
A[] odd_sum(limit) == 25 && pairs(limit) == 45
A[] fresh(limit) == 30 && shadow(limit) == 1
A[] sign(-limit) == -1 && sign(limit - 10) == 0 && sign(limit) == 1
A[] unfinished(limit) == 1
A[] asserted(limit)
