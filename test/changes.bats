#!/usr/bin/env bats
# A small change to a world, and wgen-tiles --reroll, alter only what is near.
load common
load changes

@test "moving a place or adding a link changes a tenth at most of its own and its neighbours' levels" {
    for change in moved linked; do
        for kit in crypt shore; do
            node_changes $change 2 --kit $kit >>shares
        done
    done
    cat shares
    grep -q plan-crypt shares
    [ "$(summary 10 <shares | cut -d' ' -f4)" = 0 ]
}

@test "so does turning a boss's only link to another side and locking it, and the boss stays far" {
    for kit in reef wilds shore village; do
        turned_changes $kit 8 | summary 10 | grep -x '8 .* 0'
        wgen-check -q after
        awk '$2 == "promise.boss-distance" { count++; near += $3 < 45 } END { exit count != 8 || near }' after
    done
}

@test "a new piece leaves most of every level alone, and new names all of it" {
    for kit in crypt cavern wilds shore reef village town; do
        kit_changes with_piece $kit 9 | summary 50 | grep -x '9 .* 0'
        [ "$(kit_changes renamed $kit 3 | summary 0)" = '3 0.00 0.00 0' ]
    done
}

@test "in a planned level a new piece moves no room, however common it is" {
    for kit in plan-crypt plan-cavern; do
        kit_changes with_common_piece $kit 16 | summary 25 | grep -x '16 .* 0'
        [ "$(grep -c '^piece [0-9]* annex ' after)" -ge 8 ]
        [ "$(kit_changes renamed $kit 3 | summary 0)" = '3 0.00 0.00 0' ]
    done
}

@test "a level that fails in one place is drawn anew there alone" {
    # Boxes this small often stay empty at the first try, and a few at every try.
    with_piece <"$ROOT/share/kits/wilds.kit" >more.kit
    wgen-tiles -t --seeds 1..30 --box 13 --kit wilds >before
    wgen-tiles -t --seeds 1..30 --box 13 --kit more.kit >after
    changed_shares before after | summary 50 | grep -x '30 .* [01]'
}

@test "a piece that is rolled again comes out otherwise, be it a polygon or the smallest hut" {
    for kit in reef crypt; do
        for seed in {1..6}; do
            some_level $kit "$seed" >level
            rerolls thing "$seed"
        done | summary 0 | grep -x '6 .* 6'
    done
    wgen-tiles -t -s 2 --kit shore >level
    for id in $(awk '$1 == "piece" && $3 == "hut" { print $2 }' level | head -3); do
        wgen-tiles -t -s 1 --reroll "$id" level 2>warnings | wgen-check -q --pass |
            changed_shares level - | grep -v '^0.00'
        [ ! -s warnings ]
    done
    [ -n "$id" ]
}

@test "a reroll keeps every promise and every tile outside, in every kit" {
    for kit in crypt node-cavern node-wilds shore node-shore reef village node-town plan-crypt plan-cavern; do
        for seed in 1 2 3; do
            some_level $kit $seed >level
            rerolls thing $seed >>things
            rerolls rect $seed >>"$kit"
        done
        [ "$(summary 0 <"$kit" | cut -d' ' -f4)" -gt 0 ]
    done
    [ "$(summary 0 <things | cut -d' ' -f4)" -ge 26 ]
}

@test "a reroll follows its seed, replays from history, and spares the pieces that it cuts" {
    wgen-tiles -s 7 -t >level
    wgen-tiles -s 1 --reroll 20,10,60,50 level >one
    wgen-tiles -s 2 --reroll 20,10,60,50 level >two
    [ "$(strays 20,10,60,50 one two | cut -d. -f1 | cut -d' ' -f2)" -gt 10 ]
    bash -c "$(wgen-info --history one)" | wgen-cat -t | cmp - one
    awk '$1 == "piece" && ($10 < 20 || $11 < 10 || $10 + $12 > 80 || $11 + $13 > 60)' level >kept
    [ -s kept ]
    [ "$(grep -cFxf kept one)" = "$(wc -l <kept)" ]
    wgen-edit -e 'reroll 20 10 60 50 1' level | grep -v '^history' | cmp - <(grep -v '^history' one)
}

@test "a room is rolled by its id or name, and keeps its key" {
    wgen-plan -s 7 --locks 2 | wgen-tiles -t - >level
    read -r id name < <(awk '$1 == "room" && $(NF - 1) == 1 { print $2, $3 }' level)
    for seed in {1..5}; do
        wgen-tiles -s "$seed" --reroll "$id" level | tee "rolled$seed" | wgen-check -q
        [ "$(strays 0,0,1,1 level "rolled$seed" | cut -d' ' -f1)" -gt 0 ]
        wgen-tiles -s "$seed" --reroll goal level | wgen-render --format ascii | cksum >>goals
    done
    [ "$(sort -u goals | wc -l)" -gt 2 ]
    wgen-tiles -s 1 --reroll "$name" level | grep -v '^history' | cmp - <(grep -v '^history' rolled1)
}

@test "paint and pinned marks outlive a reroll, also behind a node" {
    printf 'level 3 %s\n' 'paint 30 30 3 3 planks' 'paint 40 30 4 1 wall' 'add mark 31 31 note hello' >edits
    wgen-nodes -s 7 --count 9 | wgen-prune | wgen-connect | wgen-edit -e 'set node 3 kit wilds' -f edits >world
    wgen-tiles -t --node 3 world >level
    for seed in {1..4}; do
        wgen-edit -e "level 3 reroll 10 10 60 50 $seed" world | wgen-tiles -t --node 3 - >rolled
        wgen-check -q rolled
        grep -q '^mark 31 31 note hello' rolled
        [ "$(strays 10,10,60,50 level rolled | grep -Ec '^0 [1-9][0-9]')" = 1 ]
        [ "$(strays 30,30,3,3 level rolled | cut -d' ' -f2)$(strays 40,30,4,1 level rolled | cut -d' ' -f2)" = 0.00.0 ]
    done
}

@test "a user's kit must be given again, and a reroll that cannot be says why" {
    sed 's/^kit crypt/kit mine/' "$ROOT/share/kits/crypt.kit" | with_piece >mine.kit
    wgen-tiles -s 7 -t --kit mine.kit >level
    [ "$(rerolls rect 1 --kit mine.kit)" != 0.0 ]
    refuses 2 'mine, is not built in; give it with --kit' wgen-tiles --reroll 1,1,9,9 level
    refuses 2 'not made from this kit wilds' wgen-tiles --reroll 1,1,9,9 --kit wilds level
    wgen-tiles -s 7 >level
    refuses 2 'X,Y,W,H' wgen-tiles --reroll 1,1,9 level
    refuses 2 'X,Y,W,H' wgen-tiles --reroll 1,1,9,0 level
    refuses 2 'lies off the level' wgen-tiles --reroll 500,1,9,9 level
    refuses 2 "no piece '999'" wgen-tiles --reroll 999 level
    refuses 2 'needs a level' wgen-tiles --reroll 1
    wgen-plan -s 7 --floors 2 >plan
    refuses 1 'needs a level' wgen-tiles --reroll 1 plan
}

@test "a room is rolled on its own floor, and the others pass with a warning" {
    wgen-plan -s 7 --floors 2 | wgen-tiles --floor all - >floors
    wgen-tiles -s 2 --reroll start floors >rolled 2>warnings
    [ "$(grep -c 'on another floor' warnings)" = 1 ]
    wgen-check -q rolled
    floor() { wgen-cat -t --world "$1" "$2" | grep -v '^history'; }
    [ "$(floor 1 floors | cksum)" != "$(floor 1 rolled | cksum)" ]
    cmp <(floor 2 floors) <(floor 2 rolled)
}
