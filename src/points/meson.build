core_sources += files(
  'box_tree.c',
  'depth.c',
  'distance.c',
  'origin.c',
  'point_set.c',
  'ranks.c',
  'volume.c',
)
