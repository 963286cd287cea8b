// verdicts: holds
// The three forms of `for`, and `break` within one.

typedef Item { byte weight }
chan bag = [3] of { Item };
init {
  byte i, sum, row[4];
  Item item;
  for (i in row) { row[i] = i }
  for (i : 1 .. 9) { if :: i == 4 -> break :: else fi; item.weight = row[i]; bag!item }
  for (item in bag) { sum = sum + item.weight }
  assert(i == 4 && sum == 6 && len(bag) == 3 && bag?[1])
}
