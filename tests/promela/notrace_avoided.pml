// verdicts: holds
// `notrace` gives up at the first event that differs.

chan c = [3] of { byte };
init { c!1; c!1; c!2 }
notrace { c!1; c!2 }
