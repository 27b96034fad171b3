#!/usr/bin/env bash
# usage: freeze.sh PREFIX
# Writes small streams that hold every table, column and layer, as PREFIX-*.txt, .bin and .hash.
# A release stores them in test/frozen.
# shellcheck disable=SC2016 # the single quotes hold awk
set -euo pipefail
frozen=$(cd "$(dirname "$0")/frozen" && pwd)
prefix=$1

keep() {
    wgen-cat -t >"$prefix-$1.txt"
    wgen-cat -b "$prefix-$1.txt" >"$prefix-$1.bin"
    wgen-info --hash "$prefix-$1.txt" >"$prefix-$1.hash"
}
overworld() {
    wgen-nodes -s 2 --count 10 --envs 2x1 | wgen-prune -q --min-angle 100 | wgen-connect -q --locks 1
}
# The fields of a text stream's table, by their columns' names, for awk.
columns='$1 == "table" { for (i = 3; i <= NF; i++) { sub(/:.*/, "", $i); c[$2, $i] = i - 1 } }'
short_cut() {
    awk "$columns"'$1 == "node" { depth = $c["node", "depth"]; if (!depth) start = $2
        if (depth > most) { most = depth; end = $2 } } END { print "add link", start, end }'
}
by_a_lock() {
    awk "$columns"'$1 == "link" && $c["link", "lock"] { id = $2 } END { print id }'
}
gated_level() {
    overworld | wgen-tiles --node "$(overworld | by_a_lock)" --kit wilds --sea 30 --size 48 - | wgen-coast -t
}
planet() {
    wgen-sphere -s 2 --size 8 | wgen-plates --plates 4 | wgen-climate | wgen-rivers |
        wgen-nodes --count 8 - | wgen-prune | wgen-connect -q
}

{
    overworld
    overworld | (cd "$frozen" && wgen-edit -q -f 2-game.edits)
    wgen-nodes -s 2 --count 6 --envs 1x1 --layout organic | wgen-prune | wgen-connect -q |
        wgen-realms --years 300 --cultures 1
    overworld | wgen-edit -q -e "$(overworld | short_cut)"
    wgen-nodes -s 2 --count 5 --envs 1x1 | wgen-prune | wgen-edit -q -e 'add link 0 1 kind gate' |
        wgen-connect -q
} | keep overworld

planet | wgen-realms --cultures 1 | wgen-cat -t >"$prefix-places"
{
    wgen-edit -q -e 'raise ground node 0 2000 5000' \
        -e "$(awk '$1 == "node" { print "move node", $2, $3 + 0.1, $4; exit }' "$prefix-places")" "$prefix-places"
    wgen-crop --node 0 --span 0.1 --size 9 --chunk 0..1,0 "$prefix-places"
    wgen-crop --patch 0/1/0/0 --size 5 "$prefix-places"
    wgen-sphere -s 2 --size 2 --stop-after regions
    printf '%s\n' 'ncols 5' 'nrows 3' 'xllcorner 0' 'yllcorner 0' 'cellsize 1000' \
        '-9 9 9 9 9' '-9 9 9 -5 9' '-9 9 9 9 9' >"$prefix-hollow.asc"
    wgen-import heightmap -q --flat "$prefix-hollow.asc" | wgen-climate -q
} | keep planet
rm "$prefix-places" "$prefix-hollow.asc"

{
    wgen-plan -s 2 --rooms 7 --floors 2 --locks 1 --secrets 1
    wgen-plan -s 2 --rooms 5 --floors 2 --locks 1 | wgen-tiles --floor all -
    wgen-tiles -s 2 --kit town --people 60 --walls yes --river yes | wgen-coast
    wgen-tiles -s 2 --kit shore --size 32 | wgen-coast --stop-after distance
    spot=$(gated_level | awk '$1 == "mark" { last = $2 " " $3 } END { print last }')
    gated_level | wgen-edit -q -e "paint $spot floor" -e "set mark $spot what crown"
} | keep levels
