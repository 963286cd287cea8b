// verdicts: holds, holds
// Nobody sees the sender past a rendezvous that the receiver has not made.

chan c = [0] of { byte };
byte got;
active proctype Sender() { c!1; sent: skip }
active proctype Receiver() { if :: c?2 -> assert(false) :: c?got fi }
ltl joint { [] (Sender@sent -> got == 1) }
