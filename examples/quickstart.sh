#!/bin/sh
# Installs what is missing, builds Polydeme and runs an example on four ranks.
set -eu
cd "$(dirname "$0")/.."

subprojects/install-packages.sh
[ -f build/build.ninja ] || meson setup build
meson compile -C build ./polydeme:executable

# Where Open MPI is installed too, plain mpirun is its launcher, which cannot start MPICH programs.
launcher=$(command -v mpirun.mpich || echo mpirun)
printf '\n$ %s -n 4 build/polydeme run examples/zdt1.ini\n' "${launcher##*/}"
"$launcher" -n 4 build/polydeme run examples/zdt1.ini
