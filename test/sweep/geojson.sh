#!/usr/bin/env bash
# usage: geojson.sh [COUNT]
# GDAL finds every exported feature valid, no two polygons of land overlapping, and each place on
# land. Every fourth planet is pure noise, which is all saddles, specks and shores at the poles and
# the date line.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

noise() {
    awk -v seed="$1" 'BEGIN {
        srand(seed)
        print "wgen 1\nseed 1\nspace cube 12\nlayer height f32"
        for (row = 0; row < 72; row++)
            for (i = 0; i < 12; i++) printf "%d%s", int(rand() * 4) - 1, i < 11 ? " " : "\n"
        print "end" }'
}

for seed in $(seq "${1:-500}"); do
    if ((seed % 4)); then
        wgen-sphere -s "$seed" --size 64 --land $((20 + seed % 40)) | wgen-climate | wgen-rivers |
            wgen-nodes --count 60 - | wgen-prune -q | wgen-connect -q | wgen-realms |
            wgen-export geojson
    else
        noise "$seed" | wgen-export geojson --width $((8 + seed * 7 % 90))
    fi >"$work/world.geojson"
    verdict=$(ogr2ogr -f CSV /vsistdout/ -dialect sqlite "$work/world.geojson" -sql "
        select min(ST_IsValid(geometry)) as valid,
            ST_IsValid(ST_Collect(case feature when 'land' then geometry end)) as apart,
            min(feature != 'place' or ST_Intersects(geometry,
                (select ST_Collect(geometry) from world where feature = 'land'))) as ashore from world")
    if [ "$(tail -1 <<<"$verdict" | tr -dc 0-9-)" != 111 ]; then
        echo "seed $seed: $verdict" >&2
        exit 1
    fi
done
