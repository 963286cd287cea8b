// verdicts: holds, unknown
// A claim that changes a variable is not checked.

byte x;
init { skip }
never { x = 1 }
