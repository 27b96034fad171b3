#!/usr/bin/env bash
# usage: overworld.sh [COUNT]
# Checks COUNT seeds of the default overworld, and of each spread of options.
set -euo pipefail
seeds=1..${1:-10000}

sweep() {
    echo "wgen-nodes $1 | wgen-prune ${2:-} | wgen-connect ${3:-}"
    # shellcheck disable=SC2086 # each is a list of options
    wgen-nodes --seeds "$seeds" -b $1 | wgen-prune -q ${2:-} | wgen-connect -q ${3:-} | wgen-check -q
}

# from_points NAME PROGRAM: the awk program prints a CSV, given the seed as `seed`.
from_points() {
    echo "$1"
    for ((seed = 1; seed <= ${seeds#*..} / 20 + 1; seed++)); do
        awk -v seed="$seed" "BEGIN { srand(seed); $2 }" | wgen-import points -q -s "$seed" - |
            wgen-nodes --nearest $((seed % 7)) --radius $((seed % 2)) -
    done | wgen-prune -q --min-angle 20 | wgen-connect -q | wgen-check -q
}

sweep ""
sweep "--layout organic"
sweep "--layout organic --envs 5x5 --count 60" "" "--gates all"
sweep "--layout organic --envs a:2,b:40,c:3,d --size 300x60" "--max-degree 3"
sweep "--layout organic --envs 3 --count 700 --nearest 1" "" "--gates 5"
sweep "--envs a:1,b:20,c:7,d:2,e:9 --nearest 8 --radius 0" "--min-angle 50 --max-degree 4 --detour 3"
sweep "--nearest 6 --radius 1" "--max-degree 2" "--gates 1"
sweep "--nearest 0 --envs 3x3 --count 20" "--min-angle 100"
sweep "--spacing 12 --radius 11"
for count in 1 2 3; do
    sweep "--count $count"
    sweep "--count $count --envs 1 --layout organic"
done
from_points "a lattice" 'print "x,y,env"
    for (i = 0; i < 100; i++) print i % 10 * 3 "," int(i / 10) * 3 "," int(rand() * (1 + seed % 4))'
from_points "a straight line" 'print "x,y,env"
    for (i = 0; i < 40; i++) print i * 3 "," i * 2 "," int(rand() * (1 + seed % 3))'
from_points "a globe" 'print "lon,lat,env"
    for (i = 0; i < 60; i++) print int(rand() * 25) * 15 - 180 "," int(rand() * 13) * 15 - 90 "," i % (1 + seed % 3)'
