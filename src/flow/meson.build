library_sources += files(
  'cells.c',
  'facts.c',
  'spacing.c',
  'values.c',
  'walk.c',
)
