-- verdicts: holds, holds, holds
-- states: 2
--
-- Records are returned, chosen and compared whole; undefined parts are equal.

type Pair: record a, b: 0..1; unset: boolean end;
var p, q: Pair;
function swapped(given: Pair): Pair; var made: Pair; begin
  made.a := given.b; made.b := given.a; return made
end;
startstate p.a := 0; p.b := 1; q := p end;
rule p := p = q ? swapped(p) : q end;
invariant p = q | swapped(p) = q & swapped(q).a = p.a;
