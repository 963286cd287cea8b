terms = static_library('terms', 'generate.c', 'naive.c',
  dependencies: [kripke_library.partial_dependency(compile_args: true, includes: true), cmocka])

foreach subject : ['vm', 'tiers', 'walk', 'survey']
  test('code ' + subject,
    executable('test_' + subject, 'test_@0@.c'.format(subject), link_with: terms,
      dependencies: [kripke_library, cmocka]),
    kwargs: tap_test)
endforeach
