test('store tree', executable('test_tree', 'test_tree.c', dependencies: [kripke_library, cmocka]),
  kwargs: tap_test)
