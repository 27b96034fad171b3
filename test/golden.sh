#!/usr/bin/env bash
# usage: golden.sh [--update] [FILE...]
# Each line of a file in test/golden is the cksum of a pipeline's output, a tab, and the pipeline.
# Checks them with the tools on PATH, or rewrites them. A new line may have any word as its sum.
# $PLANET names a small planet, made once, since the sums are also checked under an emulator.
set -euo pipefail
update=false
if [ "${1:-}" = --update ]; then
    update=true
    shift
fi
[ $# -gt 0 ] || set -- "$(dirname "$0")"/golden/*.txt
PLANET=$(mktemp)
trap 'rm -f "$PLANET"' EXIT
export PLANET
wgen-sphere -s 1 --size 32 >"$PLANET"
status=0
for file; do
    lines=
    while IFS=$'\t' read -r wanted pipeline; do
        sum=$(bash -o pipefail -c "$pipeline" </dev/null | cksum | tr -s ' \t' -)
        lines+="$sum"$'\t'"$pipeline"$'\n'
        if ! $update && [ "$sum" != "$wanted" ]; then
            echo "$file: $pipeline: $sum, not $wanted" >&2
            status=1
        fi
    done <"$file"
    if $update; then printf %s "$lines" >"$file"; fi
done
exit $status
