-- verdicts: unknown, fails
-- options: --threads 1
--
-- A state whose only successor is itself is a deadlock.

var x: boolean;
startstate x := false end;
rule x := true end;
