// verdicts: fails, holds, fails, holds
// states: 2
init a
a {p} -x-> a
a -y-> b -z-> a
never buchi stays { init q0; accept q1; q0 -> q0, q1; q1 -> q1 when p }
never buchi away { init q0; accept q1; q0 -> q0, q1; q1 -> q1 when !p }
never finite twice { init q0; accept q2; q0 -> q0; q0 -x-> q1 -x-> q2 }
never finite leaves {
  init q0
  accept q2
  q0 -> q0
  q0 -y-> q1
  q1 -> q2 when p || @x
}
