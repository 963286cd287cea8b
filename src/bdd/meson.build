library_sources += files(
  'apply.c',
  'census.c',
  'inspect.c',
  'manager.c',
  'nodes.c',
  'product.c',
  'saturate.c',
  'sift.c',
  'swap.c',
)
