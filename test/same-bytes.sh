#!/usr/bin/env bash
# usage: same-bytes.sh BUILD THREADS [WORD...]
# Checks the golden sums with one build's tools, each run on that many threads behind the words.
set -euo pipefail
build=$(cd "$1" && pwd)
wrappers=$(mktemp -d)
trap 'rm -rf "$wrappers"' EXIT
for tool in "$build"/bin/*; do
    echo "#!/bin/sh
exec ${*:3} '$tool' \"\$@\" -j $2" >"$wrappers/${tool##*/}"
done
chmod +x "$wrappers"/*
PATH=$wrappers:$PATH "$(dirname "$0")/golden.sh"
echo "same bytes in $SECONDS s: $*"
