executable('library', 'library.c', dependencies: polydeme_dep)
