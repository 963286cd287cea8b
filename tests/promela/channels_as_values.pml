// verdicts: holds
// A client sends the channel on which it wants the answer.

chan requests = [2] of { chan, byte };
active proctype Server() { chan to; byte n; end: do :: requests?to,n -> to!n + 1 od }
active [2] proctype Client() {
  chan answer = [0] of { byte };
  requests!answer,_pid;
  answer?eval(_pid + 1)
}
