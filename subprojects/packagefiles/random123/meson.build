project('random123', 'c', version: '1.14.0', license: 'BSD-3-Clause')

random123_dep = declare_dependency(include_directories: 'include')
