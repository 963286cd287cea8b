library_sources += files(
  'assembler.c',
  'compiler.c',
  'emit.c',
  'interpret.c',
  'lower.c',
  'machine.c',
  'native.c',
  'translate.c',
  'x86.c',
)
