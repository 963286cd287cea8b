test('equivalence relations',
  executable('test_relations', 'test_relations.c', 'naive.c', 'random_systems.c',
    dependencies: [kripke_library, cmocka]),
  kwargs: tap_test)
test('equivalence shapes',
  executable('test_shapes', 'test_shapes.c', dependencies: [kripke_library, cmocka]),
  kwargs: tap_test)
test('equivalence commands', python, args: ['-m', 'harness.cases', files('test_commands.py')],
  kwargs: tap_test)
