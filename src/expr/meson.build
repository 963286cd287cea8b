library_sources += files(
  'domain.c',
  'evaluate.c',
  'expr.c',
)
