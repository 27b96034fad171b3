#!/usr/bin/env bats
load common

small=(--width 200 --level-width 100)

@test "levels that the atlas makes are those that the tools make" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect >world.wgen
    wgen-tiles --node all world.wgen | wgen-coast >levels.wgen
    wgen-atlas "${small[@]}" -o made world.wgen
    wgen-atlas "${small[@]}" -o given world.wgen levels.wgen
    diff -r made given
    [ "$(find made/levels -name '*.png' | wc -l)" -eq 8 ]
    run -1 grep -rIl 'https\?:' made
}

@test "the atlas refuses what is not one overworld and its levels" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect >world.wgen
    wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-tiles --node 40 - >stranger.wgen
    refuses 2 '-o DIR' wgen-atlas world.wgen
    refuses 1 'must be an overworld' wgen-atlas -o site stranger.wgen
    refuses 1 'node 40 belongs to another' wgen-atlas -o site world.wgen stranger.wgen
    refuses 1 'one overworld' wgen-atlas -o site world.wgen world.wgen
    [ ! -e site ]
}
