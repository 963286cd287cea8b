library_sources += files(
  'compact.c',
  'dbm.c',
  'federation.c',
  'lu.c',
)
