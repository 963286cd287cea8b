init a
a -> b -> c -> b
a -> d {p} -> d
check EF p
check F p
