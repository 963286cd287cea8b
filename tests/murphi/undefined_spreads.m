-- options: --keep-going
-- verdicts: holds, holds, fails
-- states: 4
--
-- The rules come in the order that hides longest that `c` can be undefined.

var a, b, c: boolean;
startstate a := true; b := true; c := true end;
rule c := b end;
rule b := a end;
rule undefine a end;
rule isundefined(c) ==> a := true; b := true; c := true end;
invariant !isundefined(c);
