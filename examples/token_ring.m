-- verdicts: holds, holds, holds, holds, holds
-- states: 36
--
-- Stations share a medium by passing a token. `-D Stations=6` tries a larger ring.

const
  Stations: 3;

type
  Station: 0 .. Stations - 1;
  Phase: enum {Quiet, Waiting, Sending};

var
  phase: array [Station] of Phase;
  token: Station;

startstate
  for s: Station do phase[s] := Quiet end;
  token := 0;
end;

ruleset s: Station do
  alias mine: phase[s] do
    rule "ask"    mine = Quiet               ==> mine := Waiting end;
    rule "send"   mine = Waiting & token = s ==> mine := Sending end;
    rule "pass"   mine != Waiting & token = s ==>
      mine := Quiet;
      token := (s + 1) % Stations;
    end;
  end;
end;

invariant "only the holder sends"
  forall s: Station do phase[s] = Sending -> token = s end;

cover "all wait at once"
  forall s: Station do phase[s] = Waiting end;

liveness "the token comes back"
  token = 0;
