// refused: 3:13 exactly one arrow
init a
a -> b -> a when true
