sup: got
inf{Receiver.c}: first
sup{Receiver.c}: first
A[] Sender.b imply x == 0
sup: cell
E<> Receiver.d
