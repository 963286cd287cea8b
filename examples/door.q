A[] not deadlock
Door.open --> Door.closed

// Fails: the visitor need never push.
A<> Door.open

// How long the door has been open when it closes.
inf{Door.closing}: Door.x
sup{Door.closing}: Door.x
