#!/usr/bin/env bash
# usage: places.sh [COUNT]
# Checks places, routes and the way round the world on COUNT planets, whole and bare.
set -euo pipefail
seeds=1..${1:-100}

settle() {
    wgen-nodes --count "$1" - | wgen-prune | wgen-connect --locks 1 |
        wgen-check -q --require places,routes,round-trip
}

wgen-sphere --seeds "$seeds" --size 256 | wgen-plates | wgen-climate | wgen-rivers | settle 200
wgen-sphere --seeds "$seeds" --size 128 --continents 1 --land 45 | settle 60
wgen-sphere --seeds "$seeds" --size 128 --continents 20 --land 12 | settle 1000
