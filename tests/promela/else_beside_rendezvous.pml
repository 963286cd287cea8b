// verdicts: holds, holds, fails
// A send that someone waits for rules out `else`. A receive never does.

chan c = [0] of { bit }, d = [0] of { bit };
bool send_passed, receive_passed;
active proctype A() { if :: c!1 :: else -> send_passed = true fi }
active proctype B() { end: c?1 }
active proctype C() { end: d!1 }
active proctype D() { if :: d?1 :: else -> receive_passed = true fi }
ltl send { [] !send_passed }
ltl receive { [] !receive_passed }
