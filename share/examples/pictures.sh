#!/bin/sh
# usage: pictures.sh DIR
# Draws the README's pictures: its commands' worlds, at widths that suit a page.
set -eu
mkdir -p "$1"
cd "$1"
world=$(mktemp)
trap 'rm -f "$world"' EXIT

wgen-sphere -s 7 | wgen-plates | wgen-climate | wgen-rivers |
    wgen-nodes --count 200 - | wgen-prune | wgen-connect >"$world"
wgen-render "$world" >world.png
wgen-render "$world" --at -30,-8 --span 7000 --width 900 >country.png
wgen-tiles --node 51 "$world" | wgen-coast | wgen-render --width 1000 >town.png

wgen-nodes -s 7 | wgen-prune | wgen-connect --locks 2 | wgen-render --width 900 >overworld.png
wgen-tiles -s 7 --kit shore | wgen-coast | wgen-render --width 1000 >level.png
wgen-sphere -s 7 | wgen-render --projection globe --width 700 >planet.png
