// verdicts: holds
// The highest priority that can move does, even in the middle of an atomic sequence.

byte x;
active proctype Low() { atomic { x == 1 -> x = 2; x = 3 }; set_priority(_pid, 9); x = 4; x = 5 }
active proctype High() priority 5 {
  assert(x == 0 && _priority == 5 && get_priority(0) == 1);
  x = 1;
  x >= 2 -> assert(x == 2);
  x >= 4 -> assert(x == 5)
}
