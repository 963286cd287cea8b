library_sources += files(
  'facts.c',
  'values.c',
  'walk.c',
)
