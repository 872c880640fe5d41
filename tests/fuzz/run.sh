#!/bin/sh
# Runs libFuzzer targets in turn, and stops at the first finding. Options go to libFuzzer.
#   tests/fuzz/run.sh "study edges" -max_total_time=600
# "all" names every target. Their corpora and findings stay in build-sanitized/corpus.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$here/../../build-sanitized
targets=$1
shift

"$here/../sanitized.sh" setup
ninja --quiet -C "$build" fuzzers
[ "$targets" != all ] || targets=$(find "$build/tests/fuzz" -maxdepth 1 -type f -executable -printf '%f\n')

# The words of a study, and numbers at the edges of their types.
{
    sed -nE 's/^key ([a-z]+)\.([a-z_]+)$/"\\x0a[\1]\\x0a\2 = "/p; s/^name .* ([a-z0-9_]+)$/"\1"/p' "$here/../project/surface.txt"
    printf '"%s"\n' auto nan inf 1e308 1e-320 2147483648 4294967296 18446744073709551615 '\xef\xbb\xbf' \
        '\x00\x00\x00\x00\x00\x00\xf0\x7f' '\x00\x00\x00\x00\x00\x00\xf8\x7f'
} >"$build/words.dict"

export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
# Two targets resume runs, which flush their files.
export TMPDIR=/dev/shm
for target in $targets; do
    corpus=$build/corpus/$target
    mkdir -p "$corpus"
    # A target without seeds takes a few edits of a genuine input.
    longest=64
    if [ -d "$here/seeds/$target" ]; then
        cp "$here/seeds/$target"/* "$corpus"
        longest=2048
    fi
    # The entropic schedule costs twice what a resumed run does.
    "$build/tests/fuzz/$target" -entropic=0 -len_control=0 -max_len=$longest -timeout=20 \
        -artifact_prefix="$corpus-" -dict="$build/words.dict" "$@" "$corpus"
done
