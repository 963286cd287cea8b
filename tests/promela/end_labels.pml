// verdicts: holds
// A process may wait for ever at a label that begins with `end`.

active proctype P() { endless: false }
active proctype Q() { skip }
