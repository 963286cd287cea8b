library_sources += files(
  'formula.c',
)
