-- verdicts: holds, holds, holds
-- states: 2
--
-- Keywords in any case, special ends, a priority, and several quantifiers at once.

TYPE Bit: 0..1;
VAR x: Bit; X: ARRAY [Bit] OF Array [Bit] Of BOOLEAN;
Procedure Set(Var b: Bit; v: Bit;); Begin b := v; EndProcedure;
StartState x := 0; For i: Bit; j: Bit Do X[i][j] := i = j EndFor EndStartState;
RULE 10 "flip" TRUE ==> Set(x, 1 - x) ENDRULE; /* not -- nested */
Invariant ForAll i: Bit; j: Bit Do X[i][j] = (i = j) EndForAll;
