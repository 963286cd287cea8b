library_sources += files(
  'circuit.c',
  'cone.c',
)
