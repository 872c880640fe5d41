core_sources += files('links.c', 'network.c', 'permutation.c', 'topology.c')
