-- verdicts: holds, holds, holds, holds, holds, holds
--
-- `!` binds more loosely than a comparison, and `/` and `%` are those of C.

var x: boolean;
startstate x := false end;
rule x := !x end;
invariant !1 = 2 & (false -> false -> false);
invariant -7 / 2 = -3 & -7 % 2 = -1 & 1 + 2 * 3 = 7;
invariant (6 & 3 | 8) = 10 & (6 ^ 3) = 5 & (~0 & 7) = 7;
invariant 1 << 2 + 1 = 8 & 8 << -2 = 2 & -3 >> 1 = -2 & 1 << 64 = 0;
