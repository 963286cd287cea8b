library_sources += files(
  'automaton.c',
  'formula.c',
  'vocabulary.c',
)
