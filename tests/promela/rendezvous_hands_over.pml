// verdicts: holds, holds, fails
// Atomicity passes from the sender to the receiver.

chan c = [0] of { bit };
byte x;
bool heard, resumed;
active proctype Sender() { atomic { x = 1; c!0; resumed = true } }
active proctype Receiver() { atomic { c?0; assert(!resumed); x = 2; heard = true } }
ltl unbroken { [] (x != 1) }
ltl sender_goes_on_at_once { [] (heard -> resumed) }
