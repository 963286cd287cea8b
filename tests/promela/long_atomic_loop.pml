// verdicts: holds
// One step goes deeper than one stack is trusted to.

int i;
active proctype P() { atomic { do :: i < 70000 -> i++ :: else -> break od }; assert(i == 70000) }
