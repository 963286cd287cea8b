// verdicts: fails
// A message must have as many fields as its channel.

chan pairs = [1] of { byte, byte };
init { chan c; c = pairs; c!1 }
