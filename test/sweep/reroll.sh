#!/usr/bin/env bash
# usage: reroll.sh [COUNT [KIT...]]
# Rolls a rectangle, and a room, building or piece, of each level again, and then another rectangle
# of the result. Every promise must hold, and no tile outside may change.
set -euo pipefail
count=${1:-1000}
ROOT=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=test/changes.bash
. "$ROOT/test/changes.bash"
kits=("${@:2}")
for kit in "$ROOT"/share/kits/*.kit; do
    kit=$(basename "$kit" .kit)
    [ $# -gt 1 ] || kits+=("$kit" "node-$kit")
done
[ $# -gt 1 ] || kits+=(plan-crypt plan-cavern)
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

status=0
echo "kit part rerolls median-changed greatest changed-at-all"
for kit in "${kits[@]}"; do
    touch rect.shares thing.shares
    for seed in $(seq "$count"); do
        some_level "$kit" "$seed" >level
        { rerolls thing "$seed" >>thing.shares && rerolls rect "$seed" >>rect.shares && mv rolled level &&
            rerolls rect $((seed + count)) >>rect.shares; } || { echo "... on $kit $seed" && status=1; }
    done
    for part in rect thing; do
        echo "$kit $part $(summary 0 <$part.shares)"
    done
    rm rect.shares thing.shares
done
exit $status
