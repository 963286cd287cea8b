-- verdicts: fails, unknown
--
-- A function that ends without `return` is an error.

var x: boolean;
function f(): boolean; begin if x then return false end end;
startstate x := true end;
rule x := f() end;
