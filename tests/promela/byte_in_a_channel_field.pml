// verdicts: holds
// A field or a variable of type `chan` can carry any byte.

mtype = { ping, pong, stop };
chan line = [2] of { chan };
init { chan any; mtype m; line!ping; line?any; m = any; any = 300; assert(m == ping && any == 44) }
