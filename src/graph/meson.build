library_sources += files(
  'graph.c',
)
