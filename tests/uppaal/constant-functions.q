A[] N == 6 && TOTAL == 7 && MANY == 5050 && !slots[7]
sup: P.x
