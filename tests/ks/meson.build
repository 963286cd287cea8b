test('ks', python, args: ['-m', 'harness.models', meson.current_source_dir()], kwargs: tap_test)
test('random compositions', python, args: ['-m', 'ks.random_systems', '0', '150'], kwargs: tap_test)
