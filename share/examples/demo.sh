#!/bin/sh
# usage: demo.sh [DIR [SEED]]
# Makes an overworld, a level and a planet, then one whole world with its levels and its atlas.
set -eu
seed=${2:-7}
mkdir -p "${1:-demo}"
cd "${1:-demo}"

echo "1/4 An overworld, a dungeon and a coastal level"
wgen-nodes -s "$seed" | wgen-prune | wgen-connect --locks 2 | wgen-render -o overworld.png
wgen-plan -s "$seed" --locks 2 | wgen-tiles - | wgen-render -o dungeon.png
wgen-tiles -s "$seed" --kit shore | wgen-coast | wgen-render -o level.png

echo "2/4 A planet with 200 places and their history"
wgen-sphere -s "$seed" | wgen-plates | wgen-climate | wgen-rivers |
    wgen-nodes --count 200 - | wgen-prune | wgen-connect | wgen-realms -o world.wgen
wgen-render world.wgen -o planet.png
wgen-render --style political world.wgen -o realms.png
wgen-export markdown world.wgen -o chronicle.md

echo "3/4 The level behind each place, and a check of every guarantee"
wgen-tiles --node all world.wgen | wgen-coast -o levels.wgen
wgen-check -q world.wgen levels.wgen

echo "4/4 The atlas"
wgen-atlas -o atlas world.wgen

echo
echo "Pictures and chronicle.md are in $PWD"
echo "Open in a browser: $PWD/atlas/index.html"
