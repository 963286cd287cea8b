-- verdicts: holds, holds, holds
-- states: 2
--
-- What a guard changes counts only if the rule fires.

var x, touched: boolean;
function sets(var it: boolean; to_what: boolean): boolean; begin it := to_what; return true end;
startstate x := false; touched := false end;
rule sets(touched, true) & false ==> end;
rule sets(x, !x) ==> end;
invariant !touched;
