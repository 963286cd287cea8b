// Two systems that simulate each other, and yet differ on `EX AX c`.
// verdicts: fails

check EX AX c

system Early {
  init s0
  s0 {a} -> sure {b}, open {b}
  sure -> left {c}
  open -> left, right {d}
  left -> left
  right -> right
}

system Late {
  init t0
  t0 {a} -> open {b}
  open -> left {c}, right {d}
  left -> left
  right -> right
}
