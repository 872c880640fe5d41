network = executable('network', 'main.c', 'network.c', dependencies: polydeme_dep)
