#!/bin/sh
# Installs what Polydeme needs from Debian or Ubuntu, and any packages named as arguments.
# It leaves alone what is there, and asks for root only if something is missing.
set -eu

set -- gcc libc6-dev meson ninja-build pkg-config python3 mpich libmpich-dev libmsgpack-dev \
    libjansson-dev librandom123-dev libsleef-dev libxxhash-dev libjs-d3 check "$@"

if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here, so these or their equivalents must be installed: $*" >&2
    exit 0
fi

for package; do
    shift
    if ! dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed'; then
        set -- "$@" "$package"
    fi
done
[ $# -gt 0 ] || exit 0

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing $*"
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
