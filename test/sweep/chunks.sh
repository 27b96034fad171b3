#!/usr/bin/env bash
# usage: chunks.sh [COUNT]
# On COUNT planets of many kinds: chunks at places, ports and the great river's mouth, from half a
# metre to 10 km a cell, and patches across an edge and round a corner of the cube, must meet and
# keep their drainage.
set -euo pipefail
count=${1:-100}
sizes=(256 128 200 64 160)
spheres=('' '' '--land 70' '' '--relief 250' '--radius-km 800' '')
climates=('' '--warmth -15' '' '--warmth 8 --wetness 15')
spans=(0.032 0.5 2 6 25 90 640)
planet=$(mktemp)
trap 'rm -f "$planet"' EXIT
failed=0

chunks() {
    local seed=$1 index=0 node
    for node in 1 2 3 4 5 6 7; do
        index=$((seed + node))
        wgen-crop --node "$node" --span "${spans[index % 7]}" --size 65 --chunk -1..1,0..1 \
            --roughness $((index % 5 ? 100 : index % 3 * 150)) "$planet" || return
    done
    wgen-crop --span "${spans[seed % 7]}" --size 65 --chunk -1..1,-1..0 "$planet" &&
        wgen-crop --at "$((seed * 47 % 360 - 180)),$((seed * 29 % 140 - 70))" --span 8 --size 257 \
            --chunk 0..1,0..1 "$planet"
}

patches() {
    local level=$(($1 % 12 + 1)) last along
    last=$(((1 << level) - 1))
    along=$(($1 * 7919 % (last + 1)))
    for patch in "0/$level/$last/$last" "1/$level/0/$last" "2/$level/0/0" \
        "0/$level/$last/$along" "1/$level/0/$along"; do
        wgen-crop --patch "$patch" --size 65 "$planet" || return
    done
}

check() {
    local seed=$1
    # shellcheck disable=SC2086 # options are several words
    wgen-sphere -s "$seed" --size "${sizes[seed % 5]}" ${spheres[seed % 7]} | wgen-plates |
        wgen-climate ${climates[seed % 4]} | wgen-rivers | wgen-nodes --count 60 - | wgen-prune -q |
        wgen-connect -q -b >"$planet" &&
        { chunks "$seed" && patches "$seed"; } | wgen-check -q
}

for ((seed = 1; seed <= count; seed++)); do
    check "$seed" || {
        echo "seed $seed failed"
        failed=$((failed + 1))
    }
done
echo "$((count - failed)) of $count planets pass"
[ "$failed" -eq 0 ]
