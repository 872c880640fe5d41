# These need clang, and a library that is instrumented too: tests/sanitized.sh sets such a build up.
if '-fsanitize=fuzzer-no-link' not in get_option('c_args')
  subdir_done()
endif

fuzz_support = static_library(
  'fuzz_support',
  'fuzz.c',
  'stopped.c',
  include_directories: private_includes,
  dependencies: [msgpack, jansson],
)

fuzzers = []
foreach name : [
  'answer',
  'checkpoint',
  'csv',
  'edges',
  'hosts',
  'journal',
  'population',
  'staging',
  'study',
]
  fuzzers += executable(
    name,
    name + '.c',
    include_directories: private_includes,
    link_args: '-fsanitize=fuzzer',
    link_with: [fuzz_support, supervisor_library],
    dependencies: [msgpack, xxhash],
  )
endforeach
alias_target('fuzzers', fuzzers)
