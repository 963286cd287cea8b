E<> Second.b
A[] Second.b imply (bells[1].uses == 1 && bells[1].age == 2 && bells[0].age >= 5)
A[] bells[0].uses == 0
