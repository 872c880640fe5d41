core_sources += files(
  'auto.c',
  'chart.c',
  'circles.c',
  'cull.c',
  'gauge.c',
  'guide.c',
  'moves.c',
  'scale.c',
  'shares.c',
  'shifting.c',
  'spline.c',
)
