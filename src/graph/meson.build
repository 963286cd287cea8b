library_sources += files(
  'builder.c',
  'graph.c',
  'transform.c',
)
