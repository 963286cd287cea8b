// verdicts: holds, holds, holds, fails, holds
// `enabled`, `_last`, `np_` and `timeout` in claims.

bool go;
active proctype Wait() { go; progress: go = false; end: false }
active proctype Start() { go = true; end: false }
ltl waits { [] (enabled(0) <-> go) }
ltl mover { [] (go && np_ -> _last == 1) }
ltl progress { [] np_ }
ltl stops { <> timeout }
