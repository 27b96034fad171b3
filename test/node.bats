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
    grep -Eq '^exit 95 [0-9]+ 20 local ' port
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
    grep -q '^legend # timber' town30
}

@test "any kit serves any node" {
    typed >world
    for kit in crypt cavern wilds shore town reef "$ROOT/test/fuzz/seeds/kit/cellar.kit"; do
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
    sed 's/^exit 95 /exit 90 /' levels >broken
    breaks exits broken
}
