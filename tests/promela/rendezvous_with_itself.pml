// verdicts: fails
// A process cannot meet itself.

chan c = [0] of { bit };
init { if :: c!1 :: c?1 fi }
