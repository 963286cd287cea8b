// verdicts: fails
// It fails when it comes to its end.

chan c = [3] of { byte };
init { c!1; c!2 }
notrace { c!1; c!2 }
