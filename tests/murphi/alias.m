-- verdicts: holds, holds, holds
--
-- An alias keeps the place, or the value, that it had when it was entered.

var a: array [1..2] of 0..9; i: 1..2; x: boolean;
startstate a[1] := 0; a[2] := 1; i := 2; x := false end;
rule !x ==> alias place: a[i]; value: a[i] + 1 do i := 1; place := 4; a[1] := value end; x := true end;
rule x ==> a[1] := 0; a[2] := 1; i := 2; x := false end;
invariant x -> a[1] = 2 & a[2] = 4;
