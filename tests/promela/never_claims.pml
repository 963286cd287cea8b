// verdicts: holds, fails, holds, fails, fails, holds, holds
// A claim fails at its end, at a failed assertion, or by passing an accept label for ever.

byte x;
active proctype P() { do :: x = 1; x = 2 od }
never ends { do :: x == 2 -> break :: else od }
never blocks { x == 0; x == 2 }
never asserts { do :: atomic { x == 2 -> assert(x != 2) } :: true od }
never cycles { start: do :: x == 2 -> goto accept :: else od; accept: x == 1; goto start }
never settles { do :: true :: x == 1 -> break od; accept: do :: x == 1 od }
never invariant { do :: assert(x <= 2) od }
