project('kripke', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DKRIPKE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow=local', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
                             '-Wformat=2', '-Wundef'),
  language: 'c')

includes = include_directories('include', 'src')
library_needs = [
  dependency('threads'),
  dependency('gmp'),
  dependency('jansson'),
  dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
  cc.find_library('m'),
]

library_sources = []
foreach folder : ['base', 'expr', 'logic', 'bdd', 'circuit', 'evidence', 'lang', 'engine', 'check']
  subdir('src' / folder)
endforeach

libkripke = static_library('kripke', library_sources,
  include_directories: includes, dependencies: library_needs)
kripke_library = declare_dependency(
  link_with: libkripke, include_directories: includes, dependencies: library_needs)

subdir('src/cli')
kripke = executable('kripke', program_sources,
  dependencies: [kripke_library, dependency('libedit')], build_by_default: false)

subdir('bench')
subdir('tests')
