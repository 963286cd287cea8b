type level : 0 .. 3;
var water : level; valve : enum { shut, open }; spare : boolean;
startstate "empty" begin water := 0; valve := shut; end;
ruleset amount : 1 .. 2 do
  rule "fill" valve = open ==> begin valve := shut; water := water + amount; end;
end;
rule "open" valve = shut ==> begin valve := open; end;
rule "drain" water > 3 ==> begin water := 0; end;
invariant "low" water < 2;
invariant "sane" water >= 0;
