library_sources += files(
  'lasso.c',
  'referee.c',
  'replay.c',
  'unfold.c',
)
