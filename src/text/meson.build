core_sources += files('lines.c', 'number.c', 'words.c')
