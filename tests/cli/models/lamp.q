A[] not deadlock
/* Each of these three fails. */
A[] level < 3
A<> Lamp.dim
Lamp.dim --> Lamp.bright
sup{Lamp.bright}: Lamp.x, level
