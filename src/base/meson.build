library_sources += files(
  'arena.c',
  'budget.c',
  'components.c',
  'diagnostic.c',
  'map.c',
  'names.c',
  'source.c',
)
