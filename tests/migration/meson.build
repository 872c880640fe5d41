foreach name : ['emigration', 'merge', 'replacement']
  test(
    name,
    executable('test_' + name, 'test_@0@.c'.format(name), 'support.c', dependencies: colony),
    suite: 'migration',
    timeout: 120,
  )
endforeach
