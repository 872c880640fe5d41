core_sources += files('emigration.c', 'migration.c', 'replacement.c', 'sieve.c')
