-- verdicts: holds, holds
--
-- A step that changes only what nothing reads is no idling.

var x: boolean;
startstate x := false end;
rule x := true end;
rule x := false end;
