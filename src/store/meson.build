library_sources += files(
  'checkpoint.c',
  'checkpoint_folder.c',
  'fleet.c',
  'packing.c',
  'roster.c',
  'shuttle.c',
  'store.c',
  'tree.c',
)
