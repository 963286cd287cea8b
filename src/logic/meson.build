library_sources += files(
  'formula.c',
  'vocabulary.c',
)
