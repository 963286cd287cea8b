// verdicts: fails
// A send to a full channel waits, here for ever.

chan c = [1] of { bit };
init { c!0; c!1 }
