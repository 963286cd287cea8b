// verdicts: holds, holds, fails
//
// The alternating bit protocol, over lines that lose messages. What arrives is in order, but
// nothing need arrive: the counterexample loses the same message for ever.

#define VALUES 4

chan frames = [1] of { bit, byte };
chan receipts = [1] of { bit };
byte delivered = VALUES - 1;

active proctype Sender() {
  bit turn, answer;
  byte value;
  do
  :: frames!turn, value;
     if
     :: receipts?answer ->
        if
        :: answer == turn -> turn = 1 - turn; value = (value + 1) % VALUES
        :: else
        fi
     :: timeout
     fi
  od
}

active proctype Receiver() {
  bit expected, turn;
  byte value;
  do
  :: frames?turn, value ->
     if
     :: turn == expected ->
        assert(value == (delivered + 1) % VALUES);
        delivered = value;
        printf("delivered %d\n", value);
        expected = 1 - expected
     :: else
     fi;
     receipts!turn
  od
}

active proctype Thief() {
  do
  :: frames?_, _
  :: receipts?_
  od
}

ltl in_order { [] (delivered == 0 -> (delivered == 0 W delivered == 1)) }
ltl arrives { <> (delivered == 0) }
