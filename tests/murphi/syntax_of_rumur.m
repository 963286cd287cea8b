-- verdicts: holds, holds, holds
-- states: 2
--
-- Rumur's spellings: signs from mathematics, curly quotes, and no semicolons after declarations.

const One, Uno: 0x1
var x: boolean
    n: 0 .. 010 - 1
function both(a: boolean b: boolean): boolean begin return a && b end
startstate begin x ≔ true; n := 6 ÷ 2 × Uno end
rule “flip \"x\"” n ≥ One ∨ ¬x ⇒ begin x ≔ both(!x, n == 3);; end
assert ∀ i: 0 .. 1 do i ≤ n → i ≠ 2 end "named last"
