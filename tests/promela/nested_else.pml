// verdicts: holds, fails, holds
// An inner `else` gives way to the earlier options of an outer choice, and not to the later ones.

bool first, last;
init {
  if :: if :: false :: else -> first = true fi :: true fi;
  if :: true :: if :: false :: else -> last = true fi fi
}
ltl before { [] !first }
ltl after { [] !last }
