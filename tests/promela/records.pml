// verdicts: holds
// Records nest, hold arrays and channels, and travel in messages and arguments.

typedef Inner { byte v[2] = 3; bool ok }
typedef Outer { Inner part[2]; short n = -1 }
typedef Port { chan line = [1] of { byte, Outer } }
Port ports[2];
proctype Check(Outer o) { assert(o.part[1].v[1] == 8 && o.part[0].v[1] == 3 && o.n == -1) }
init {
  Outer sent, got;
  byte i = 1;
  sent.part[i].v[i] = 8;
  ports[i].line!4, sent;
  assert(empty(ports[0].line));
  ports[1].line?4, got;
  run Check(got)
}
