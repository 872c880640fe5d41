#!/bin/sh
# Usage: embed.sh PAGE STYLE D3 LICENCE MODULE...
# Prints, as a C array, the page with each line such as @STYLE@ replaced by its file.
set -eu
export LC_ALL=C
page=$1 style=$2 d3=$3 licence=$4
shift 4

fill_page() {
    while IFS= read -r line; do
        case $line in
        @STYLE@) cat "$style" ;;
        @D3@) cat "$d3" ;;
        @LICENCE@) sed 's/&/\&amp;/g; s/</\&lt;/g' "$licence" ;;
        # A page that is one file cannot import, so the modules are joined, and share their names.
        @MODULES@) sed '/^import .*;$/d; /^import /,/;$/d; s/^export //' "$@" ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <"$page"
}

echo 'const unsigned char report_page_start[] = {'
fill_page "$@" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
