operators_sources = files(
  'blockers.c',
  'contribution.c',
  'contribution_rays.c',
  'contribution_thinning.c',
  'cover_index.c',
  'crowding.c',
  'directions.c',
  'compass.c',
  'diversity.c',
  'frame.c',
  'hypervolume.c',
  'hypervolume_3d.c',
  'hypervolume_4d.c',
  'hypervolume_estimate.c',
  'niching.c',
  'polynomial_mutation.c',
  'random.c',
  'ranking.c',
  'ranking_masks.c',
  'ranking_sweep.c',
  'row_set.c',
  'sbx.c',
  'selection.c',
  'simd/portable.c',
  'sort.c',
  'spread.c',
  'staircase.c',
  'uniform.c',
)
subdir('genes')

operators_libraries = [
  static_library(
    'operators',
    operators_sources,
    include_directories: private_includes,
    dependencies: [sleef, random123],
    gnu_symbol_visibility: 'hidden',
  ),
]

# Built apart, so that no AVX2 instruction reaches code that every processor runs.
if host_machine.cpu_family() == 'x86_64'
  operators_libraries += static_library(
    'avx2',
    'simd/avx2.c',
    c_args: '-mavx2',
    include_directories: private_includes,
    gnu_symbol_visibility: 'hidden',
  )
endif
