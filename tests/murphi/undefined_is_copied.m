-- verdicts: holds, holds, holds
-- states: 2
--
-- An undefined value may be assigned, passed and returned, even into another type.

type Small: 1..2;
var a, b: Small; c: 0..9; x: boolean;
function same(n: Small): Small; begin return n end;
startstate x := false; b := 1; c := 0; b := same(a); c := b end;
rule x := !x end;
invariant isundefined(b) & isundefined(c);
