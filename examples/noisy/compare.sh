#!/bin/sh
# The median hypervolumes of front.csv and check.csv over 11 runs, for each treatment of the noise.
# Every search makes 10,000 calls.
set -eu
study=$(dirname "$0")/noisy.ini
runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT

median() {
    for run in "$runs"/*; do
        polydeme indicator hv "$run/$1"
    done | LC_ALL=C sort -g | sed -n 6p
}

compare() {
    rm -rf "${runs:?}"/*
    for seed in $(seq 11); do
        polydeme run "$study" --quiet --out "$runs/$seed" --set run.seed="$seed" \
            --set noise.repeats="$1" --set noise.refresh="$2" \
            --set stop.evaluations=$((10000 / $1)) >/dev/null
    done
    echo "repeats $1, refresh $2: front $(median front.csv), check $(median check.csv)"
}

compare 1 none
compare 5 none
compare 1 5
compare 5 5
