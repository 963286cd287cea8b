-- verdicts: fails, unknown
--
-- Adding to a full multiset is an error.

var m: multiset [2] of boolean;
startstate undefine m end;
rule MultisetAdd(true, m) end;
