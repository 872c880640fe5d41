core_sources += files('migration.c')
