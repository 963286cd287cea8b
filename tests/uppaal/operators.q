A[] two + seven * two == 16 && seven - two - two == 3 && -seven == minus && +two == 2
A[] minus / two == -3 && minus % two == -1 && seven % -two == 1
A[] (two << 3) == 16 && (minus >> 1) == -4 && (1 << two + 1) == 8
A[] (seven & two) == 2 && (seven | 8) == 15 && (seven ^ two) == 5
A[] (two <? seven) == 2 && (two >? seven) == 7 && two <? seven < 3
A[] two ** seven == 128 && 2 * 3 ** 2 == 18 && minus ** 0 == 1 && two ** 30 == 1073741824
A[] abs(minus) == 7 && abs(seven) == 7
A[] (yes xor no) && !(yes xor seven) && (no imply no) && !(yes imply no)
A[] (no ? 1 : yes ? 2 : 3) == 2 && (seven && two) == 1 && (seven == true) == false
A[] seven > two && seven >= 7 && !(two > 2) && two != seven
A[] -2147483648 < minus && INT16_MAX == 32767
A[] no imply seven / (two - 2) == 0
A[] seven / (two - 2) == 0
A[] (two << minus) == 0
A[] two ** 31 > 0
A[] INT32_MAX - minus == INT32_MIN + 6 && INT32_MAX + two == INT32_MIN + 1
A[] (two << 29) * seven == -1073741824 && -(INT32_MIN + two - 2) == INT32_MIN
A[] INT32_MAX + 1 == INT32_MIN
