#!/usr/bin/env bash
# The formatters, the linters and the type checkers. .ci/run installs them.
set -euo pipefail
cd "$(dirname "$0")/.."

each() {
    local -a patterns
    read -ra patterns <<<"$1"
    shift
    git ls-files -z -- "${patterns[@]}" | xargs -0 "$@"
}

echo "== compiler warnings as errors"
rm -rf build/strict
meson setup build/strict --werror -Dtests=enabled -Dbenchmarks=enabled -Dsimulation=enabled >/dev/null
ninja --quiet -C build/strict all benchmarks/pagmo_nsga2 benchmarks/simulated/libsimulated.so
echo "== clang-format"
each '*.c *.h *.cpp' clang-format --dry-run --Werror
echo "== clang-tidy"
# examples/cpp is a project of its own, so this build has no include path for it.
each '*.c *.cpp' -P "$(nproc)" -n 4 clang-tidy --quiet -p build/strict --extra-arg=-I"$PWD/include" 2>&1 |
    sed '/ warnings\? generated\.$/d'
echo "== shellcheck"
each '*.sh .ci/run' shellcheck
echo "== ruff"
ruff check
ruff format --check
echo "== mypy"
# Debian's numpy serves only Debian's Python.
each 'benchmarks/*.py docs/*.py examples/*.py src/*.py' mypy --strict --python-executable /usr/bin/python3
