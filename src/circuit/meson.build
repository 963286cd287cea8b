library_sources += files(
  'aig.c',
  'blast.c',
  'circuit.c',
  'cone.c',
  'moves.c',
  'netlist.c',
  'numeral.c',
  'tableau.c',
)
