core_sources += files('annex.c', 'binding.c', 'in_process.c', 'sitting.c', 'warden.c')
