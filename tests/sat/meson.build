foreach subject : ['cone_solver', 'evidence']
  test('sat ' + subject,
    executable(subject, 'test_@0@.c'.format(subject), dependencies: [kripke_library, cmocka]),
    kwargs: tap_test)
endforeach

foreach subject : ['files', 'random', 'engines', 'sharing']
  test('aiger ' + subject, python,
    args: ['-m', 'harness.cases', files('../aiger/test_@0@.py'.format(subject))], kwargs: tap_test)
endforeach
