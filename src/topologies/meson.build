core_sources += files('topology.c')
