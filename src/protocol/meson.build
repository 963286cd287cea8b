library_sources += files(
  'dossier.c',
  'protocol.c',
  'symmetry.c',
  'symmetry_plan.c',
)
