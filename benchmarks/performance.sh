#!/bin/sh
# Makes the one-core tables of docs/performance.md, and that of the peers in docs/quality.md.
# Arguments go to speed.py. Exits with 1 if a target is missed.
set -eu
cd "$(dirname "$0")/.."

subprojects/install-packages.sh g++ libpagmo-dev libboost-serialization-dev >&2
[ -f build/build.ninja ] || meson setup build >&2
meson setup --reconfigure build -Dbenchmarks=enabled >&2
ninja -C build all benchmarks/kernels >&2
# The CMA-ES of this pymoo fails under numpy 2.
[ -x build/pymoo/bin/python ] ||
    micromamba create -q -y -p "$PWD/build/pymoo" -c conda-forge pymoo=0.6.1.5 'numpy<2' >&2

status=0
measure() {
    printf '\n## %s\n\n' "$1"
    "$@" || status=1
}
measure benchmarks/speed.py "$@"
measure benchmarks/rivals.py --python build/pymoo/bin/python
measure build/benchmarks/kernels
measure benchmarks/growth.py
measure benchmarks/calls.py
measure benchmarks/quality.py
exit $status
