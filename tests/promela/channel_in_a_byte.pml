// verdicts: holds
// A channel is a number, so it can be computed.

chan q[2] = [1] of { byte };
chan other = [1] of { byte };
init { byte n = q[1]; chan c; n++; c = n; c!3; other?3 }
