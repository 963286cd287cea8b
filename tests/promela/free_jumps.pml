// verdicts: holds
// states: 5
// A jump costs no step, unless it begins an option.

init { goto a; b: do :: break od; goto c; a: skip; goto b; c: skip }
