// verdicts: fails
// Any other order of those is an error.

chan c = [2] of { byte };
active [2] proctype P() { c!_pid }
trace { c!0; c!1 }
