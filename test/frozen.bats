#!/usr/bin/env bats
load common

FROZEN=$ROOT/test/frozen

# The tables, columns and layers of the text streams, named as wgen-info --describe names them.
parts() {
    awk '$1 == "layer" { print "layer:" $2 }
        $1 == "table" { print "table:" $2
            for (i = 3; i <= NF; i++) { sub(/:.*/, "", $i); print "column:" $2 "." $i } }' "$@" | sort -u
}

@test "streams and kits that were stored with a release still open whole" {
    for text in "$FROZEN"/*.txt; do
        wgen-cat -t "${text%.txt}.bin" | cmp - "$text"
        wgen-cat -b "$text" | cmp - "${text%.txt}.bin"
        wgen-info --hash "$text" | cmp - "${text%.txt}.hash"
        wgen-check -q "$text"
    done
    for kit in "$FROZEN"/*.kit; do
        wgen-tiles -q --lint "$kit"
        wgen-tiles --seeds 1..3 --kit "$kit" | wgen-check -q
    done
}

@test "rules and edits that were stored with a release still work" {
    wgen-plan --seeds 1..3 --rules "$FROZEN/2-cycles.rules" | wgen-tiles - | wgen-check -q
    wgen-cat --world 1 "$FROZEN/2-overworld.txt" | wgen-edit -q -f "$FROZEN/2-game.edits" >game
    wgen-tiles -q --node all game | cat game - | wgen-check -q
    wgen-cat --world 2 "$FROZEN/2-overworld.txt" | wgen-tiles -q --node Cellars - | grep -q '^room .* attic '
}

# To mend a failure, have freeze.sh make the new part, and store its streams under a new prefix.
@test "a frozen stream holds every table, column and layer that a stage writes" {
    parts "$FROZEN"/*.txt >held
    bash "$ROOT/test/freeze.sh" now
    wgen-info --describe | jq -r '.stages[].products[].parts[]' | grep -v '^set:' >declared
    parts now-*.txt >>declared
    sort -u declared | comm -23 - held | diff /dev/null -
}
