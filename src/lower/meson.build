library_sources += files(
  'chains.c',
  'guards.c',
  'outlook.c',
  'queries.c',
  'untimed.c',
)
