program_sources = files(
  'check.c',
  'main.c',
  'options.c',
  'save.c',
  'show.c',
  'simulate.c',
  'simulator.c',
  'terminal.c',
)
