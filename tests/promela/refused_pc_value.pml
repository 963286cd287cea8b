// refused: 4 use a label
// `pc_value` depends on how SPIN numbers statements.

init { pc_value(0) > 0 }
