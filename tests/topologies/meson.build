foreach name : ['links', 'named', 'permutation']
  test(
    'topologies_' + name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      'graph.c',
      include_directories: private_includes,
      link_with: [harness, polydeme_libraries.get_static_lib()],
      dependencies: [check, libm],
    ),
    suite: 'topologies',
    timeout: 120,
  )
endforeach
