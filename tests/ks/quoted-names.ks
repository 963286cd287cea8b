// verdicts: holds, holds, fails
init "at rest"
"at rest" -"press it"-> "on the way" {"door open"} -> "at rest"
check G ("at rest" -> X "door open")
check AG ("door open" <-> Main."on the way")
check G F ("at rest" && "door open")
