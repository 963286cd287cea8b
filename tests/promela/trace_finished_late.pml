// verdicts: holds
// A run that waits for `timeout` has not stopped.

chan c = [2] of { byte };
init { c!1; timeout; c!2; end: false }
trace { c!1; c!2; end: c!3 }
