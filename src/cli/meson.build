program_sources = files(
  'check.c',
  'convert.c',
  'flow.c',
  'graph.c',
  'main.c',
  'options.c',
  'save.c',
  'show.c',
  'simulate.c',
  'simulator.c',
  'statements.c',
  'terminal.c',
)
