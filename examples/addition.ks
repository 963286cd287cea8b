// `x := x + y` beside `y := x + y`, from x = 1 and y = 2.
// verdicts: holds, holds, holds, fails

var x : 0..9 = 1
var y : 0..9 = 2

// In one step. The parameters stand for variables.
system Add(a, b) {
  init start
  start -> done do a := a + b
  done -> done
}

system Atomic = Add(x, y) ||| Add(y, x)
label finished = Add(x, y).done && Add(y, x).done
check EF (finished && x = 3 && y = 5)
check EF (finished && x = 4 && y = 3)
check G (finished -> x + y > 6)

// In three steps, as a processor does it.
system Steps(a, b) {
  var register : 0..9 = 0
  init start
  start  -load->  loaded do register := a
  loaded -add->   added  do register := register + b
  added  -store-> done   do a := register
  done -> done
}

system Split = Steps(x, y) ||| Steps(y, x)
label finished = Steps(x, y).done && Steps(y, x).done
check EF (finished && x = 3 && y = 5)
check EF (finished && x = 4 && y = 3)
check G (finished -> x = 3 && y = 5 || x = 4 && y = 3 || x = 3 && y = 3)
check G (finished -> x + y > 6)
