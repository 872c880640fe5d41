#!/bin/sh
# Usage: packaging.sh [archive] [clone] [subproject] [debian]
# Builds the last commit in each of those ways, outside the checkout, and runs it. Each way compiles
# everything, so this is no part of a suite. "debian" needs root, and installs and removes the packages.
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git clone -q "file://$source" clone

# The truss on three ranks, with its report. Every way must give the first one's bytes.
try_command() {
    rm -rf truss
    timeout 120 mpiexec -n 3 "$1" run clone/examples/truss/truss.ini --quiet --out truss >/dev/null
    "$1" report truss
    test -s truss/report.html
    [ -f front.csv ] || cp truss/front.csv .
    cmp truss/front.csv front.csv
}

try_program() {
    timeout 120 mpiexec -n 2 "$1" | grep -c '^cost'
}

try_cmake() {
    rm -rf cmake
    PKG_CONFIG_PATH=$(find "$1"/lib* -name polydeme.pc -printf '%h') cmake -S clone/examples/cmake -B cmake >/dev/null
    cmake --build cmake >/dev/null
    try_program cmake/library
}

install_from() {
    meson setup "$1/build" "$1" "--prefix=$scratch/$2" -Dauto_features=disabled >/dev/null
    meson install -C "$1/build" >/dev/null
    rm -rf "$1/build"
    try_command "$scratch/$2/bin/polydeme"
    try_cmake "$scratch/$2"
}

[ $# -gt 0 ] || set -- archive clone subproject debian
for way; do
    echo "== $way"
    case $way in
    archive)
        meson setup dist clone -Dauto_features=disabled >/dev/null
        meson dist -C dist --no-tests >/dev/null
        tar -xf dist/meson-dist/polydeme-*.tar.xz
        install_from polydeme-*/ from-archive
        ;;
    clone)
        install_from clone from-clone
        ;;
    subproject)
        mkdir -p parent/subprojects
        cp clone/examples/library.c parent
        printf '%s\n' '[wrap-git]' "url = file://$source" 'revision = HEAD' \
            '[provide]' 'dependency_names = polydeme' >parent/subprojects/polydeme.wrap
        printf '%s\n' "project('parent', 'c')" \
            "executable('library', 'library.c', dependencies: dependency('polydeme'))" >parent/meson.build
        meson setup parent/build parent --force-fallback-for=polydeme >/dev/null
        ninja --quiet -C parent/build
        try_program parent/build/library
        try_command parent/build/subprojects/polydeme/polydeme
        ;;
    debian)
        (cd clone && dpkg-buildpackage -b --no-sign >../debian.log 2>&1) || { cat debian.log; exit 1; }
        trap 'dpkg --purge polydeme libpolydeme-dev libpolydeme0 >/dev/null; rm -rf "$scratch"' EXIT
        dpkg --install polydeme_*.deb libpolydeme0_*.deb libpolydeme-dev_*.deb >/dev/null
        try_command /usr/bin/polydeme
        try_cmake /usr
        ;;
    *)
        echo "There is no way called $way." >&2
        exit 2
        ;;
    esac
done
