// verdicts: fails
// options: --property 'F G !accept_'
// warning: checked only on request
// Accept labels in a process are for `accept_`.

active proctype P() { do :: skip; accept: skip od }
