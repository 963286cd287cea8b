twins = static_library('twins', 'buddy.c', 'twins.c',
  dependencies: [kripke_library.partial_dependency(compile_args: true, includes: true), cmocka])

foreach subject : ['operations', 'relations']
  test('bdd ' + subject,
    executable(subject, 'test_@0@.c'.format(subject), link_with: twins,
      dependencies: [kripke_library, cmocka, cc.find_library('dl')]),
    kwargs: tap_test)
endforeach
