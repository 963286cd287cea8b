library_sources += files(
  'blueprint.c',
  'composer.c',
  'zones.c',
)
