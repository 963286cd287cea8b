library_sources += files(
  'code.c',
  'code_interval.c',
  'domain.c',
  'evaluate.c',
  'expr.c',
  'word.c',
)
