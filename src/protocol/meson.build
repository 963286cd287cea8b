library_sources += files(
  'protocol.c',
  'symmetry.c',
  'symmetry_plan.c',
)
