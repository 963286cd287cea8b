library_sources += files(
  'builder.c',
  'graph.c',
)
