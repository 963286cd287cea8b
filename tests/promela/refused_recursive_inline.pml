// refused: 4 cannot call itself
// An inline is text, so it cannot recurse.

inline again() { again() }
init { again() }
