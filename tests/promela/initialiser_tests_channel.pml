// verdicts: holds
// An initialiser may look at a channel that its process is given.

chan box = [1] of { chan };
proctype Late(chan c) { byte n = len(c); assert(n == 1) }
proctype Maker() { chan own = [1] of { byte }; own!1; box!own; end: false }
init { chan c; if :: run Maker(); box?c :: atomic { c = box; box!box } fi; run Late(c) }
