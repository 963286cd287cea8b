-- options: --keep-going
-- verdicts: holds, fails, fails
--
-- A server lends a file to one client at a time, over a network that reorders messages.
-- The mistake: a client that is told to give the file back says so even if the grant is still on
-- its way. `-D Careful=true` makes it wait for the grant.

const
  Clients: 3;
  Careful: false;

type
  Client: scalarset(Clients);
  Message: record
    kind: enum {Request, Grant, Recall, Release};
    client: Client;
  end;

var
  state: array [Client] of enum {Without, Asking, Holding};
  holder: Client; -- as the server sees it; undefined while the file is free
  recalled: boolean;
  network: multiset [3 * Clients] of Message;

procedure send(message: Message);
begin
  MultisetAdd(message, network);
end;

startstate
  for c: Client do state[c] := Without end;
  recalled := false;
end;

ruleset c: Client do
  rule "request"
    state[c] = Without & MultisetCount(i: network, network[i].client = c) = 0
  ==>
    var message: Message;
  begin
    message.kind := Request;
    message.client := c;
    send(message);
    state[c] := Asking;
  end;
end;

choose i: network do
  alias kind: network[i].kind; client: network[i].client do
    rule "grant" kind = Request & isundefined(holder) ==>
      holder := client;
      kind := Grant;
    end;

    rule "recall" kind = Request & !isundefined(holder) & !recalled ==>
      var message: Message;
    begin
      message.kind := Recall;
      message.client := holder;
      send(message);
      recalled := true;
    end;

    rule "take" kind = Grant ==>
      state[client] := Holding;
      MultisetRemove(i, network);
    end;

    rule "give back" kind = Recall & (state[client] = Holding | !Careful) ==>
      state[client] := Without;
      kind := Release;
    end;

    rule "free" kind = Release ==>
      undefine holder;
      recalled := false;
      MultisetRemove(i, network);
    end;
  end;
end;

invariant "one holder"
  forall a: Client; b: Client do
    state[a] = Holding & state[b] = Holding -> a = b
  end;
