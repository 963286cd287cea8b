A[] not no && no
A[] no and yes || yes
