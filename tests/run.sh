#!/bin/sh
# Installs what is missing, builds Polydeme and runs its tests. Arguments go to "meson test".
set -eu
cd "$(dirname "$0")/.."

# clang is the second compiler whose results must be the same, and locales gives a decimal comma.
# Three of the examples need ngspice, numpy and MuJoCo. SciPy checks the sweep's statistics, and
# Chromium shows the reports. groff sets the man page.
subprojects/install-packages.sh clang locales ngspice python3-numpy libmujoco-dev \
    python3-scipy chromium chromium-driver python3-selenium groff-base
if [ -f build/build.ninja ]; then
    meson setup --reconfigure build -Dtests=enabled
else
    meson setup build -Dtests=enabled
fi
meson test -C build --print-errorlogs "$@"
