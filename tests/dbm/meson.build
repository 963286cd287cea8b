clouds = static_library('clouds', 'clouds.c',
  dependencies: [kripke_library.partial_dependency(compile_args: true, includes: true), cmocka])

foreach subject : ['zones', 'federations', 'abstraction']
  test('dbm ' + subject,
    executable('test_' + subject, 'test_@0@.c'.format(subject), link_with: clouds,
      dependencies: [kripke_library, cmocka]),
    kwargs: tap_test)
endforeach
