foreach subject : ['check', 'limits', 'simulate', 'terminal', 'timed', 'timed_random',
                   'timed_simulate', 'timed_traces', 'traces', 'usage', 'warnings']
  test('cli ' + subject, python,
    args: ['-m', 'harness.cases', files('test_@0@.py'.format(subject))], kwargs: tap_test)
endforeach
