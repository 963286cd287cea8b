library_sources += files(
  'automaton.c',
  'duties.c',
  'formula.c',
  'reduce.c',
  'term.c',
  'term_of_formula.c',
  'translate.c',
  'trim.c',
  'vocabulary.c',
)
