// verdicts: holds
// SPIN passes over the second end of a comment that holds another.

/* outer /* inner */ */
init { printf("a \"quoted\" /* text\n") }
