// verdicts: holds
// A trace assertion follows only the operations that it mentions.

chan c = [2] of { byte }, d = [0] of { byte };
active proctype P() { c!1; c?_; d!5; c!2; c?_ }
active proctype Q() { d?_ }
trace { do :: c!1; d!_; d?5; c!2 od }
