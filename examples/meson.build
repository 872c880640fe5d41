executable('library', 'library.c', dependencies: polydeme_dep)
executable('recovery', 'recovery.c', dependencies: polydeme_dep)
subdir('hexapod')
subdir('quadruped')
