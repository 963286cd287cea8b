// verdicts: holds
// Fields are stored from left to right, even if that changes which channel is named.

chan q[2] = [2] of { byte, byte };
init { byte i, row[2]; q[0]!1,7; q[i]?i,row[i]; assert(row[1] == 7 && empty(q[0])) }
