foreach subject : ['automata', 'check', 'inspect', 'limits', 'protocol_simulate', 'protocols', 'simulate', 'terminal', 'threads',
                   'timed', 'timed_channels', 'timed_random', 'timed_reductions', 'timed_simulate',
                   'timed_traces', 'traces', 'untimed', 'usage', 'nusmv', 'verifyta', 'warnings']
  test('cli ' + subject, python,
    args: ['-m', 'harness.cases', files('test_@0@.py'.format(subject))], kwargs: tap_test)
endforeach
