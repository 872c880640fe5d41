#!/bin/sh
# Usage: symbols.sh SOURCE_ROOT SHARED_LIBRARY STATIC_LIBRARY
# The library exports what it declares, and neither prints, exits nor has global state.
set -eu
shared=$(realpath "$2")
static=$(realpath "$3")
cd "$1"
status=0

forbid() {
    if [ -n "$2" ]; then
        printf '%s:\n%s\n' "$1" "$2" >&2
        status=1
    fi
}

declared=$(grep -h '^PDEME_API' include/polydeme/*.h | grep -oE 'pdeme_[a-z_]+\(' | tr -d '(')
exported=$(nm -D --defined-only "$shared" | awk '$3 !~ /^_/ { print $3 }')
forbid "declared or exported, but not both" "$(printf '%s\n' "$declared" "$exported" | sort | uniq -u)"
forbid "the library prints or exits" "$(nm -u "$static" |
    grep -wE 'exit|_exit|abort|MPI_Abort|printf|puts|perror|stdout|stderr')"
forbid "the library has global state" "$(nm -f sysv "$static" | grep -v '^_' |
    grep -E 'OBJECT.*\|\.(t?bss|t?data|data\.rel|data\.rel\.local)$')"
exit "$status"
