A[] row[0] == 4 && row[2] == 6 && by_id[one] == 10 && by_id[3] == 30
A[] start.x == 4 && start.y == 2
E<> P.b
A[] P.b imply (boxes[3].corner[1].x == 5 && boxes[1].corner[1] == ORIGIN)
A[] P.b imply (boxes[2] != boxes[3] && boxes[2].corner == boxes[3].corner)
A[] P.b imply (other == TABLE[0] && p == start && q == start && !same)
A[] by_id[one - 1] == 0
