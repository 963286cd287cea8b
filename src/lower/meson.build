library_sources += files(
  'chains.c',
  'execute.c',
  'guards.c',
  'outlook.c',
  'queries.c',
  'terms.c',
  'transitions.c',
  'untimed.c',
  'wiring.c',
  'wiring_requirements.c',
)
