-- verdicts: fails, unknown
-- The index on the right is known to be defined only because the one on the left was checked.
type node : scalarset(3);
var
  busy : array [node] of boolean;
  owner : node;

startstate for i : node do busy[i] := true end end;

rule busy[owner] := !busy[owner] end;
ruleset i : node do rule !busy[i] ==> owner := i end end;
