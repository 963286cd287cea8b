-- options: --keep-going
-- verdicts: fails, error
--
-- A local is undefined again each time that its rule fires.

var n: 0..2;
startstate n := 0 end;
rule var kept: 0..2; begin if n = 0 then kept := 1 end; n := kept + 0 end;
