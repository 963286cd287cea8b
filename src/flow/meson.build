library_sources += files(
  'cells.c',
  'facts.c',
  'relevance.c',
  'spacing.c',
  'values.c',
  'walk.c',
)
