// verdicts: fails
// A run that stops must leave a trace assertion at an end.

chan c = [2] of { byte };
init { c!1; timeout; end: false }
trace { c!1; c!2 }
