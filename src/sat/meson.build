library_sources += files(
  'cadical.c',
  'cell.c',
  'cone_clauses.c',
  'cone_learn.c',
  'cone_order.c',
  'cone_search.c',
)
