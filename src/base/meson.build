library_sources += files(
  'arena.c',
  'budget.c',
  'components.c',
  'diagnostic.c',
  'files.c',
  'map.c',
  'names.c',
  'prose.c',
  'source.c',
)
