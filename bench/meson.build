executable('measure', 'measure.c')
executable('load', 'load.c', dependencies: kripke_library)
executable('walk', 'walk.c', dependencies: kripke_library)
