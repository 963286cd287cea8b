// verdicts: holds, holds
// A process stays until those with higher pids are gone.

active proctype Early() { skip }
active proctype Late() { end: false }
ltl stays { [] (_nr_pr == 2) }
