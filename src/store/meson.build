library_sources += files(
  'packing.c',
  'store.c',
)
