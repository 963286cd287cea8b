library_sources += files(
  'facts.c',
  'walk.c',
)
