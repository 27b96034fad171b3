#!/usr/bin/env bash
# usage: coast.sh [COUNT]
# Runs COUNT seeds of the shore through wgen-coast under each travel, at the default options, and
# a tenth as many at each of some awkward ones.
set -euo pipefail
count=${1:-10000}
sweep() {
    local seeds=$1 travel
    shift
    for travel in walk wade swim; do
        echo "wgen-coast --travel $travel $*: $seeds seeds"
        wgen-tiles --kit shore --seeds "1..$seeds" -b | wgen-coast --travel "$travel" "$@" | wgen-check -q
    done
}
sweep "$count"
few=$(((count + 9) / 10))
sweep "$few" --islands 200 --offshore 0 --pad 1.5 --warp 200
sweep "$few" --pad 20 --blocked 100
sweep "$few" --pad 0 --shallows 0
