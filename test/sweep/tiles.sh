#!/usr/bin/env bash
# usage: tiles.sh [COUNT]
# COUNT seeds of each kit in each travel mode, with and without wgen-coast; fewer at other sizes;
# then every level of COUNT/10 flat overworlds and COUNT/100 planets.
set -euo pipefail
count=${1:-10000}

for kit in crypt cavern wilds shore village reef; do
    for travel in walk wade swim; do
        echo "$kit, travel $travel"
        wgen-tiles -b --seeds "1..$count" --kit $kit --travel $travel |
            wgen-check -q --pass --require boxes=filled | wgen-coast | wgen-check -q
    done
    for size in 32 33x47 64x32 150 500x40 640 2048; do
        echo "$kit, size $size"
        seeds=$((count * 200 / (${size%x*} * ${size#*x}) + 1))
        wgen-tiles -b --seeds "1..$seeds" --kit $kit --size $size --boss |
            wgen-check -q --pass | wgen-coast | wgen-check -q
    done
done

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
check_levels() {
    wgen-prune | wgen-connect --locks 2 -b >"$folder/world"
    wgen-tiles --node all "$folder/world" | wgen-coast | cat "$folder/world" - | wgen-check -q
}
echo "flat overworlds"
for seed in $(seq $((count / 10))); do
    wgen-nodes -s "$seed" | check_levels
done
echo "planets"
for seed in $(seq $((count / 100))); do
    wgen-sphere -s "$seed" --size 128 | wgen-plates | wgen-climate | wgen-rivers |
        wgen-nodes --count 200 - | check_levels
done
