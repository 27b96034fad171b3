#!/usr/bin/env bash
# usage: towns.sh [COUNT]
# COUNT towns across sizes, shores, rivers, forms and climates; a few of the greatest size and in
# cramped levels; then a town behind every node of COUNT/100 flat overworlds and COUNT/1000 planets.
set -euo pipefail
count=${1:-10000}

first=1
# towns N OPTION...: the next N seeds, before and after wgen-coast.
towns() {
    local last=$((first + $1 - 1))
    shift
    wgen-tiles -b --seeds "$first..$last" --kit town "$@" |
        wgen-check -q --pass | wgen-coast | wgen-check -q
    first=$((last + 1))
}

for people in 20 45 100 220 450 900 1800 3000; do
    echo "$people people"
    for sea in 0 22; do
        for river in no yes; do
            towns $((count / 40 + 1)) --people $people --sea $sea --river $river
        done
    done
done
for palette in desert savanna jungle swamp taiga tundra snow volcanic; do
    echo "$palette"
    towns $((count / 100 + 1)) --palette $palette --boss
    towns $((count / 100 + 1)) --palette $palette --people 80
done
echo "forms, travel and sizes"
for streets in grown planted strung; do
    towns $((count / 150 + 1)) --streets $streets --walls yes --people 120
done
for travel in wade swim; do
    towns $((count / 100 + 1)) --travel $travel
done
for size in 32 33x47 64x32 500x40; do
    towns $((count / 200 + 1)) --size $size --boss
done
towns $((count / 500 + 1)) --people 20000
echo "$((first - 1)) towns"

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
check_levels() {
    wgen-prune | wgen-connect --locks 2 -b >"$folder/world"
    wgen-tiles --node all --kit town "$folder/world" | wgen-coast | cat "$folder/world" - |
        wgen-check -q
}
echo "overworlds"
for seed in $(seq $((count / 100))); do
    wgen-nodes -s "$seed" | check_levels
done
for seed in $(seq $((count / 1000))); do
    wgen-sphere -s "$seed" --size 128 | wgen-plates | wgen-climate | wgen-rivers |
        wgen-nodes --count 200 - | check_levels
done
