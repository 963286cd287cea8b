// refused: 4 begins with `::`
// A loop without options.

init { do skip od }
