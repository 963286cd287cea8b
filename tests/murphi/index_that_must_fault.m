-- verdicts: fails, unknown
-- Each index is known to be out of range before any search, directly or by way of an alias.
type
  node : scalarset(2);
  site : union { enum { home }, node };
var
  busy : array [node] of boolean;
  owner : site;
  level : 0 .. 3;
  seen : array [0 .. 1] of record first, second : boolean end;

function checked(n : node) : node; begin return n end;

startstate clear busy; clear seen; owner := home; level := 0 end;

rule owner := home; busy[owner] := true end;
rule level := 3; clear seen[level] end;
rule level := 3; level := seen[level].second ? 1 : 0 end;
rule owner := home; alias n : checked(owner) do busy[n] := !busy[n] end end;
