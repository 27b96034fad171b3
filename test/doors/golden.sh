#!/usr/bin/env bash
# usage: golden.sh BUILD DRIVER [FILE...]
# Checks the golden sums with a driver of the library in the place of each tool; see tool.py.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
stand_ins=$(mktemp -d)
trap 'rm -rf "$stand_ins"' EXIT
export NATIVE=$1/bin DRIVER=$2 DEFINITIONS=$stand_ins/definitions.json
"$NATIVE/wgen-info" --describe >"$DEFINITIONS"
for tool in "$NATIVE"/*; do
    ln -s "$here/tool.py" "$stand_ins/${tool##*/}"
done
PATH=$stand_ins:$PATH "$here/../golden.sh" "${@:3}"
