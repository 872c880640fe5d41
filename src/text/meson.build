core_sources += files('number.c', 'words.c')
