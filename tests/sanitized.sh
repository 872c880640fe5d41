#!/bin/sh
# Runs the quicker tests under the address and undefined-behaviour sanitizers, and then a seeded pass
# of the fuzzers. "setup" only sets build-sanitized up, and "rest" names the tests that are left out.
set -eu
cd "$(dirname "$0")/.."

slow='runs|failures|same_bytes|examples|resume|async|deaths|checkpoints|once|sizes|migration|limits|noise|hosts'
slow="$slow|cores|changes|results|topologies|advice|archives|launch_runs|launch_stalls|job_scripts|hexapod|network"
slow="$slow|report_(front|pictures|sweeps)|sweep_(ranks|statistics)|optimum|replacement|lifetime"
slow="$slow|contract_of_(auto|cmoea|gde3|mapelites|moead|nsga2|nsga3|smsemoa)|.*_on_([4-9]|1[0-6])_ranks"
slow="$slow|docs|guide|install|manual|other_builds|reference|surface|symbols"

tests_of() {
    meson test -C "$1" --list | sed -n 's|.* / ||p' | sort -u
}

if [ "${1-}" = rest ]; then
    tests_of build | grep -xE "$slow"
    exit
fi

subprojects/install-packages.sh clang libclang-rt-dev
# The fuzzers get coverage alone, since tracing comparisons would slow the tests down.
[ -f build-sanitized/build.ninja ] || CC=clang meson setup build-sanitized --werror -Doptimization=1 \
    -Dtests=enabled -Dbenchmarks=disabled -Dsimulation=disabled -Db_sanitize=address,undefined -Db_lundef=false \
    -Dc_args='-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth' >/dev/null
[ "${1-}" != setup ] || exit 0

ninja --quiet -C build-sanitized
tests_of build-sanitized | grep -vxE "$slow" |
    ASAN_OPTIONS=quarantine_size_mb=16 xargs meson test -C build-sanitized --no-rebuild --print-errorlogs -t 2

rm -rf build-sanitized/corpus
for pass in "answer csv edges hosts population staging:5000" study:1000 "checkpoint journal:200"; do
    tests/fuzz/run.sh "${pass%:*}" -seed=1 "-runs=${pass#*:}" -verbosity=0 -print_funcs=0
done
