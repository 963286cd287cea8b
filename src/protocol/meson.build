library_sources += files(
  'protocol.c',
)
