// verdicts: holds
// Pids follow the order of declaration, and are used again in the order of a stack.

active proctype First() { assert(_pid == 0) }
init {
  pid child = run Child();
  assert(_pid == 1 && child == 2);
  _nr_pr == 2;
  child = run Other();
  assert(child == 2)
}
proctype Child() { skip }
proctype Other() { assert(_pid == 2) }
