#!/usr/bin/env bats
# wgen-tiles --node: the level behind a place.
load common

flat() { wgen-nodes -s "$1" --count 16 | wgen-prune | wgen-connect --locks 2; }

# A port with a road to the east and a ship to the north, a boss to its east, and a far shore.
typed() {
    cat <<'EOF'
wgen 1
seed 5
space plane 0 0 100 100
table node id:u32 x:fix y:fix env:str role:str key:u32 difficulty:u32
node 10 20 50 desert start 0 1
node 20 60 55 desert boss 3 9
node 30 22 5 tundra start 0 2
table link a:u32 b:u32 kind:str
link 10 20 local
link 10 30 sea
end
EOF
}

@test "the levels of flat overworlds and of a planet match their links, after wgen-coast too" {
    for seed in 1 2 3; do flat $seed >"world$seed"; done
    wgen-sphere -s 1 --size 48 | wgen-nodes --count 40 - | wgen-prune | wgen-connect --locks 2 >planet
    for world in world? planet; do
        wgen-tiles --node all "$world" | wgen-coast | cat "$world" - | wgen-check >verdict
        grep -q "matching the overworld's links" verdict
    done
}

@test "a level is the same alone as among all, and history remakes it" {
    flat 1 >world
    wgen-tiles --node all -o 'all{node}' world
    for node in 11 0 5; do wgen-tiles --node $node world | cmp - all$node; done
    grep -qx 'set node 5' all5
    wgen-tiles --node "$(sed -n 's/^set place //p' all5 | sed 's/%20/ /g')" world | cmp - all5
    bash -o pipefail -c "$(wgen-info --history all5)" | cmp - all5
}

@test "a level has its node's exits, sea, boss, key and difficulty" {
    typed >world
    wgen-tiles --node 10 world >port
    grep -Eq "^exit $(awk '$1 == "space" { print $3 - 1 }' port) [0-9]+ 20 local " port
    grep -Eq '^exit [0-9]+ 0 30 sea ' port
    grep -qx 'set sea north' port
    wgen-tiles --node 20 --bind key=skull world >lair
    grep -Eq '^exit [0-9]+ [0-9]+ 10 local 0 1 0$' lair
    grep -Eq '^mark .* boss mummy-lord [0-9]+ 9 ' lair
    grep -Eq '^mark .* key 3 ' lair
}

@test "a desert town and a tundra town differ" {
    typed | wgen-tiles --node all -o 'town{node}' -
    grep -qx 'set kit town' town10
    grep -qx 'set kit town' town30
    grep -qx 'set palette tundra' town30
    [ "$(cat town10 town30 | grep -c '^set site')" = 0 ]
    grep -q '^legend # adobe' town10
    grep -q '^legend P timber' town30
}

@test "any kit serves any node" {
    typed >world
    for kit in crypt cavern wilds shore town village reef "$ROOT/test/fuzz/seeds/kit/cellar.kit"; do
        wgen-tiles --node all --kit "$kit" world | wgen-coast | cat world - | wgen-check -q
    done
}

@test "a user's table picks kit, palette and site" {
    mkdir game
    cp "$ROOT/test/fuzz/seeds/kit/cellar.kit" game
    printf 'env,kit,palette,site\nTundra,reef,,\n,cellar.kit,autumn,beast-den\n' >game/levels.csv
    typed | wgen-tiles --node all --levels game/levels.csv - >levels
    [ "$(awk '$2=="kit" {print $3}' levels | xargs)" = "cellar cellar reef" ]
    grep -q ' boss great-bear ' levels
    typed >world
    wgen-tiles --node 10 --levels game/levels.csv world >one
    grep -q '^history wgen-tiles --kit cellar.kit@' one
    read -ra again < <(sed -n 's/^history \(wgen-tiles\)/\1/p' one)
    (cd game && "${again[@]}" <../world) | cmp - one
    refuses 2 'add --node' wgen-tiles -s 1 --levels game/levels.csv
    printf 'env,kit\ntundra,reef\n' >few.csv
    refuses 1 'gives node 10 a kit' wgen-tiles --node 10 --levels few.csv <(typed)
    printf 'kit\nmissing.kit\n' >lost.csv
    refuses 1 'lost.csv:2: .*missing.kit' wgen-tiles --node 10 --levels lost.csv <(typed)
}

@test "what names no node is refused" {
    typed >world
    refuses 1 'no node 11' wgen-tiles --node 11 world
    refuses 1 'no node some' wgen-tiles --node some world
    refuses 2 'needs an overworld' wgen-tiles --node 10
    refuses 2 'add --node' wgen-tiles world
    refuses 1 'wgen-nodes first' wgen-tiles --node 1 <(wgen-tiles -s 1)
}

@test "the check of exits fails when level and overworld disagree" {
    typed >world
    wgen-tiles --node all world >levels
    for change in '/^link 10 20/d' 's/^link 10 20 local/&\nlink 20 30 local/' 's/^node 20 60/node 20 1/' \
        's/boss 3/boss 2/' 's/tundra start/tundra boss/' 's/20 local/20 sea/'; do
        sed "$change" world | cat - levels >broken
        breaks exits broken
    done
    sed -E 's/^exit [0-9]+ ([0-9]+ 20 local)/exit 20 \1/' levels >broken
    breaks exits broken
}

# A field, two stages of a lair and its boss, with a locked side door from a second field.
lair() {
    cat <<'EOF'
wgen 1
seed 5
space plane 0 0 100 100
table node id:u32 x:fix y:fix env:str role:str depth:u32 difficulty:u32
node 1 10 50 desert start 0 1
node 2 30 50 desert lair 1 2
node 3 50 50 desert lair 2 12
node 4 70 50 desert boss 3 20
node 5 25 20 desert field 1 2
table link a:u32 b:u32 kind:str lock:u32
link 1 2 local 0
link 2 3 local 0
link 3 4 local 0
link 1 5 local 0
link 5 2 local 1
end
EOF
}

rooms() { wgen-info --json | jq -s 'map(.rooms // 0 | tostring) | join(" ")' -r; }

@test "lairs and bosses have plans that grow with difficulty, and lead down behind their goals" {
    lair >world
    wgen-tiles --node all world >levels
    [ "$(rooms <levels)" = '0 10 16 30 0' ]
    cat world levels | wgen-check >verdict
    [ "$(grep -c '1 exits lead deeper, all behind the goal' verdict)" = 2 ]
    sed 's/lair 2 12/lair 0 12/' world | cat - levels >broken
    breaks descent broken
    sed 's/field 1 2/field 2 2/' world | cat - levels >broken
    breaks descent broken
    wgen-tiles --node 2 world | grep -v '^gate ' >broken
    breaks gates-shut broken
}

@test "a new way into a lair changes only the tile of its stairs" {
    lair | wgen-tiles --node 3 - | wgen-render --format ascii --bare >before
    lair | sed 's/^end/link 5 3 local 0\nend/' | wgen-tiles --node 3 - |
        wgen-render --format ascii --bare >after
    [ "$(cmp -l before after | wc -l)" = 1 ]
}

@test "a way on from a lair is no way in until its goal is won, and a locked way in has two gates" {
    lair | sed 's/field 1 2/field 2 2/; s/^link 1 2 local 0/link 1 2 local 2/' >world
    wgen-tiles --node 2 world >level
    cat world level | wgen-check -q
    [ "$(grep -c '^gate .* 1 2$' level)" = 1 ]
    [ "$(wgen-tiles --node 1 world | grep -c '^gate .* 2 2$')" = 1 ]
    [ "$(grep -Ec '^door [0-9]+ [0-9]+ (9|10) open 2$' level)" = 2 ]
    for room in 9 10; do
        sed -E "s/^(door [0-9]+ [0-9]+ $room open) 2/\\1 0/" level | cat world - >broken
        breaks descent broken
    done
}

@test "a lair that holds the key to its own front is entered from behind, by its start" {
    lair | sed -E 's/^(table node .*)/\1 key:u32/; s/^(node 2 .*)/\1 1/; s/^(node [^2] .*)/\1 0/
        s/field 1 2/field 2 2/; s/^link 1 2 local 0/link 1 2 local 1/; s/^link 5 2 local 1/link 5 2 local 0/' >world
    wgen-tiles --node 2 world >level
    cat world level | wgen-check -q
    grep -Eq '^exit [0-9]+ [0-9]+ 5 local 0 1 0$' level
    sed 's/^link 1 2 local 1/link 1 2 local 0/' world | wgen-tiles --node 2 - | cat world - >broken
    breaks descent broken
}

@test "the table's column plan sets the rooms, and a size that is given outranks it" {
    lair >world
    printf 'role,kit,plan\nboss,cavern,9\nfield,wilds,9\n,crypt,none\n' >levels.csv
    [ "$(wgen-tiles --node all --levels levels.csv world | rooms)" = '0 0 0 11 0' ]
    wgen-tiles --node 4 --size 50 world | wgen-check -q --pass | wgen-info --json |
        jq -e '.space == "grid 50 50" and .rooms > 2 and .rooms < 28'
    printf 'kit,plan\ncrypt,big\n' >levels.csv
    refuses 1 "levels.csv:2: plan is 'big'" wgen-tiles --node 2 --levels levels.csv world
}

@test "the checks of borders, gates, entrances and neighbours fail on broken levels" {
    lair >world
    wgen-tiles --node all --kit wilds world >levels
    cat world levels | wgen-check -q
    while read -r promise change; do
        sed -E "$change" levels | cat world - >broken
        breaks "$promise" broken
    done <<'EOF'
closed /^exit [0-9]+ [0-9]+ 3 /d
gates-shut /^gate /d
entrance s/^(set promise.entrance) .*/\1 90/
boss-distance s/^(set promise.boss-distance) .*/\1 900/
neighbours 0,/^set travel walk/s//set travel wade/
neighbours s/^exit 0 ([0-9]+) 3 /exit \1 0 3 /
EOF
}

@test "padding leaves every harbour open" {
    wgen-sphere -s 329 --size 32 | wgen-nodes --count 24 - | wgen-prune | wgen-connect >planet
    wgen-tiles --node all --size 48 planet >levels
    grep -q '^set sea ' levels
    for pad in 10 40; do wgen-coast --pad $pad levels | cat planet - | wgen-check -q; done
}

@test "no carve goes through the wall of a gate" {
    wgen-nodes -s 2 | wgen-prune | wgen-connect -q --locks 3 >world
    wgen-tiles --node 29 --kit crypt world | wgen-check | grep -q 'ok *gates-shut: [1-9]'
}
