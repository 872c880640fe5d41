# Debian's MuJoCo has no pkg-config file.
mujoco = cc.find_library('mujoco', has_headers: 'mujoco/mujoco.h', required: get_option('mujoco'))
quadruped_targets = []
if not mujoco.found()
  subdir_done()
endif

robot = shared_module(
  'quadruped',
  'robot.c',
  include_directories: public_includes,
  dependencies: [mujoco, libm],
  gnu_symbol_visibility: 'hidden',
)
robot_dep = declare_dependency(sources: 'robot.c', dependencies: [polydeme_dep, mujoco, libm])
quadruped_targets += [
  robot,
  executable('replay', 'replay.c', 'film.c', 'drawing.c', dependencies: robot_dep),
  executable('embedded', 'embedded.c', dependencies: [robot_dep, mpi]),
]

# A study's paths are relative to it, so it goes where the library is.
fs = import('fs')
quadruped_targets += [fs.copyfile('quadruped.ini'), fs.copyfile('quadruped.xml')]
