// verdicts: fails
// Using a channel variable that holds none is a run-time error.

chan c;
init { end: c!1 }
