// refused: 4 embeds C
// Embedded C.

init { c_code { now.x = 1; } }
