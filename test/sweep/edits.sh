#!/usr/bin/env bash
# usage: edits.sh [SEEDS]
# Random edits keep every promise or are refused by line, and small ones stay small.
set -euo pipefail
here=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=test/table.bash
source "$here/table.bash"
# shellcheck source=test/edits.bash
source "$here/edits.bash"
seeds=${1:-100}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# try NAME KINDS STAGE...: one edit of each kind to the file `world`.
try() {
    local kind line
    for kind in $2; do
        line=$(an_edit "$kind" "$seed" <world)
        echo "$1 $kind $(survives world "$line" "${@:3}" || echo "BROKEN at seed $seed: $line")"
    done
}

network='move leap place link far cut remove rename start'
for seed in $(seq "$seeds"); do
    wgen-nodes -s "$seed" | wgen-prune | wgen-connect --locks 2 >world
    try plane "$network" wgen-connect wgen-nodes wgen-prune wgen-connect
    wgen-nodes -s "$seed" --layout organic --nearest 6 | wgen-prune -q --min-angle 40 --max-degree 4 --detour 2 |
        wgen-connect -q --locks 3 >world
    try thinned "$network" 'wgen-prune --min-angle 50' wgen-connect
    ((seed % 4 == 0)) || continue
    wgen-sphere -s "$seed" --size 48 | wgen-climate | wgen-rivers | wgen-nodes --count 60 - | wgen-prune |
        wgen-connect -q -t --locks 1 >world
    try planet "$network" wgen-connect wgen-nodes wgen-prune wgen-connect
    wgen-tiles -s "$seed" --kit shore | wgen-coast >world
    try shore 'floor blocked deep' wgen-coast
    wgen-tiles -s "$seed" >world
    try crypt 'floor blocked' wgen-connect
    wgen-plan -s "$seed" | wgen-tiles - >world
    try planned 'floor blocked' wgen-connect
done | sort | uniq -c | tee verdicts

for seed in $(seq "$seeds"); do
    wgen-nodes -s "$seed" --count 24 | wgen-prune | wgen-connect --locks 1 >world
    for kind in move link; do
        line=$(an_edit $kind "$seed" <world)
        wgen-edit -q -e "$line" world >edited 2>refusal || continue
        echo "$kind: levels changed beyond the neighbours: $(strangers_changed world edited "$line")"
    done
    wgen-edit -q -e "$(an_edit place "$seed" <world)" world >edited 2>refusal || continue
    echo "place: others renamed or reseeded: $(renamed world edited)"
    wgen-nodes -q edited | wgen-prune | wgen-connect -q >again
    echo "place, then every stage again: others renamed or reseeded: $(renamed world again)"
done | sort | uniq -c
! grep -q BROKEN verdicts
