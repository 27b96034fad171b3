#!/bin/sh
# usage: pictures.sh DIR
# Draws the README's pictures: its commands' worlds, at widths that suit a page.
set -eu
examples=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers | tee "$work/planet" |
    wgen-nodes --count 200 - | wgen-prune | wgen-connect | wgen-realms >"$work/world"
wgen-render "$work/world" --style political --width 1800 >world.png
wgen-tiles --node 36 "$work/world" | wgen-coast | wgen-render --width 1000 >town.png
wgen-plan -s 5 --rooms 18 --locks 2 | wgen-tiles - | wgen-render --width 1000 >crypt.png

wgen-crop --at -94.834,-12.175 --span 30 "$work/planet" >"$work/land"
wgen-render "$work/land" --style relief --width 700 >ground.png
"$examples/view.py" "$work/land" >view.png
wgen-render "$work/planet" --projection globe --width 700 >planet.png
wgen-nodes -s 7 --layout organic | wgen-prune | wgen-connect --locks 2 | wgen-render --width 700 >overworld.png
