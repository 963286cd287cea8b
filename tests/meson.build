cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

python = find_program('python3')
test_environment = environment({
  'KRIPKE': meson.project_build_root() / 'kripke',
  'KRIPKE_STRESS': get_option('stress').to_string(),
  'PYTHONPATH': meson.current_source_dir(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'CMOCKA_MESSAGE_OUTPUT': 'TAP',
})
# For `test(..., kwargs: tap_test)`: a cmocka program, or Python that reports through harness/tap.py.
tap_test = {'protocol': 'tap', 'env': test_environment, 'timeout': 600}

foreach name, folder : {'smv': 'tests/smv', 'uppaal': 'tests/uppaal', 'promela': 'tests/promela', 'murphi': 'tests/murphi', 'examples': 'examples'}
  test(name, python, args: ['-m', 'harness.models', meson.project_source_root() / folder],
    kwargs: tap_test)
endforeach
test('random models', python, args: ['-m', 'fuzz', '0', '400'], kwargs: tap_test)
test('random murphi', python, args: ['-m', 'murphi_fuzz', '0', '60'], kwargs: tap_test)
test('random networks', python, args: ['-m', 'timed_fuzz', '0', '60'], kwargs: tap_test)
test('random promela', python, args: ['-m', 'promela_fuzz', '0', '24'], kwargs: tap_test)
test('random untimed networks', python, args: ['-m', 'timed_fuzz', '0', '20', '--untimed'],
  kwargs: tap_test)
test('symbolic engines on protocols', python, args: ['-m', 'symbolic', '0', '8'], kwargs: tap_test)
test('symbolic cases', python, args: ['-m', 'harness.cases', files('symbolic/test_cases.py')],
  kwargs: tap_test)
foreach tool : ['growth', 'includes', 'race']
  test(tool, python, args: files('tools/test_@0@.py'.format(tool)), kwargs: tap_test)
endforeach

npm = find_program('npm', required: false)
if npm.found() and not get_option('workbench').disabled()
  foreach name, script : {'workbench units': 'test', 'workbench in a browser': 'test:browser'}
    test(name, npm, args: ['run', '--silent', script, '--', '--reporter=tap-flat', '--silent'],
      workdir: meson.project_source_root() / 'web', suite: 'web', priority: 1,
      kwargs: tap_test + {'timeout': 1800})
  endforeach
endif

subdir('abstraction')
subdir('api')
subdir('bdd')
subdir('cli')
subdir('cluster')
subdir('composition')
subdir('dbm')
subdir('input')
subdir('ks')
subdir('equivalence')
subdir('logic')
subdir('package')
subdir('store')
subdir('vm')
subdir('sat')
subdir('server')
