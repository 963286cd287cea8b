library_sources += files(
  'aig.c',
  'blast.c',
  'circuit.c',
  'cone.c',
  'distribute.c',
  'moves.c',
  'netlist.c',
  'numeral.c',
  'solos.c',
  'tableau.c',
)
