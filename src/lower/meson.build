library_sources += files(
  'chains.c',
  'outlook.c',
  'pieces.c',
  'queries.c',
  'untimed.c',
)
