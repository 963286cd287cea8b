test('ks', python, args: ['-m', 'harness.models', meson.current_source_dir()], kwargs: tap_test)
test('random compositions', python, args: ['-m', 'ks.random_systems', '0', '150'], kwargs: tap_test)
foreach subject : ['explain', 'graph']
  test('ks ' + subject, python,
    args: ['-m', 'harness.cases', files('test_@0@.py'.format(subject))], kwargs: tap_test)
endforeach
test('tutorial', python, args: ['-m', 'ks.tutorial'], kwargs: tap_test)
