project('xxhash', 'c', version: '0.8.1', license: 'BSD-2-Clause')

xxhash_dep = declare_dependency(
  link_with: static_library('xxhash', 'xxhash.c', gnu_symbol_visibility: 'hidden'),
  include_directories: '.',
)
