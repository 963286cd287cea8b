library_sources += files(
  'domain.c',
  'expr.c',
)
