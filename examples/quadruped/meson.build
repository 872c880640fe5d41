# Meson remembers a failed search for good, so it searches only once the header is installed.
has_mujoco_header = run_command(
  cc.cmd_array() + get_option('c_args'),
  ['-E', '-o', '/dev/null', '-include', 'mujoco/mujoco.h', '-x', 'c', '/dev/null'],
  check: false,
).returncode() == 0
# Debian's MuJoCo has no pkg-config file.
mujoco = cc.find_library(
  'mujoco',
  required: get_option('mujoco').require(has_mujoco_header, error_message: 'mujoco.h is missing'),
)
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
