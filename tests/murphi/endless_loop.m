-- verdicts: fails, unknown
--
-- A loop that does not end is an error.

var x: boolean;
startstate x := true end;
rule while x do end end;
