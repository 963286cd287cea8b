# A sanitizer needs much address space.
confined = get_option('b_sanitize') == 'none' and not get_option('fuzzers') ? ['confined'] : []
foreach subject : mpi.found() ? ['checkpoints', 'explicit', 'zones'] + confined : []
  test('cluster ' + subject, python,
    args: ['-m', 'harness.cases', files('test_@0@.py'.format(subject))], kwargs: tap_test)
endforeach
test('cluster limits',
  executable('test_limits', 'test_limits.c', dependencies: [kripke_library, cmocka]),
  kwargs: tap_test)
