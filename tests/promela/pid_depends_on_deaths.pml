// verdicts: holds, fails, fails
// Starting and ending a process are not independent of other steps.

byte second;
proctype Brief() { skip }
proctype Second() { second = _pid }
init { run Brief(); run Second() }
ltl never_one { [] (second != 1) }
ltl never_two { [] (second != 2) }
