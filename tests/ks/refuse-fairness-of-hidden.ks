// refused: 2:32 hidden or renamed
system A { init a; a -go-> a;  fair weak go }
system B = hide go in A
