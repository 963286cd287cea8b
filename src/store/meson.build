library_sources += files(
  'packing.c',
  'roster.c',
  'store.c',
  'tree.c',
)
