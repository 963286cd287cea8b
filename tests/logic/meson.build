lab = static_library('lab', 'lab.c', 'oracle.c',
  dependencies: [kripke_library.partial_dependency(compile_args: true, includes: true), cmocka])

foreach subject : ['reader', 'automata', 'labelling', 'circuits', 'stuttering']
  test('logic ' + subject,
    executable('test_' + subject, 'test_@0@.c'.format(subject), link_with: lab,
      dependencies: [kripke_library, cmocka]),
    kwargs: tap_test)
endforeach
