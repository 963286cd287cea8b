-- verdicts: holds, holds
-- states: 2
--
-- A word that only one dialect reserves is a name where the model declares it.

type State: enum {Undefined, Choose};
var cover: State; union: boolean;
startstate cover := Undefined; union := true end;
rule cover := cover = Choose ? Undefined : Choose end;
