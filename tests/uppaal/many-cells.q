A[] forall (i : int[0, 39]) digits[i] == (i < filled ? i % 7 * 16 - 1 : 0)
sup: digits[6] + digits[13] - digits[20] + 7 * (filled == 20) - 95 * (filled < 21)
E<> filled == 40
