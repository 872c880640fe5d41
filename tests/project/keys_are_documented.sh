#!/bin/sh
# Usage: keys_are_documented.sh KEY_TABLE_PROGRAM PAGE
set -eu
documented=$(sed -n '/^| key | default /,/^$/p' "$2")
if [ "$documented" != "$("$1")" ]; then
    echo "Replace the table of keys in $2 with the output of $1" >&2
    exit 1
fi
