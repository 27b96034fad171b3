load common
# wgen-tiles: towns.
load changes

town() { wgen-tiles --kit town "$@"; }
facts() { wgen-info --json | jq -se "$1"; }
# doors KIND: the x and y of each such building.
doors() { awk -v kind="$1" '$1 == "building" && $3 == kind { print $6, $7 }'; }
# put X Y GLYPH: the level on stdin, with that tile changed.
put() {
    awk -v x="$1" -v y="$2" -v glyph="$3" '$1 == "layer" { row = $2 == "tile" ? 0 : -1e9; print; next }
        row++ == y { $0 = substr($0, 1, x) glyph substr($0, x + 2) }
        { print } BEGIN { row = -1e9 }'
}
# A flat map of three cells by three, whose river flows from the north through node 1 to the south.
valley() {
    printf '%s\n' 'wgen 1' 'seed 1' 'space grid 3 3' "table node id:u32 x:fix y:fix $1" \
        "node 1 1.5 1.5 $2" "node 2 0.5 1.5 $3" 'table link a:u32 b:u32 kind:str' 'link 1 2 local' \
        'layer flow f32' '1 900 1' '1 901 1' '1 902 1' 'layer drain u32' '3 4 5' '6 7 8' '6 7 8' end
}

@test "towns keep their promises across sizes, shores, rivers and climates" {
    for people in 20 90 400 1500; do
        for sea in 0 20; do
            town -b --seeds 1..6 --people $people --sea $sea |
                wgen-check -q --pass --require buildings,streets | wgen-coast | wgen-check -q
        done
    done
    for palette in desert savanna jungle swamp taiga tundra snow volcanic; do
        town -b --seeds 1..2 --palette $palette --people 300 --walls yes --boss |
            wgen-check -q --require rampart,boss
    done
    town -b --seeds 1..4 --palette swamp --people 60 | wgen-check -q
    town -b -s 1 --people 20000 | wgen-check -q
}

@test "there is a building to five people, the middle is dense, plots are deep, and doors open on streets" {
    for people in 250 1000 3000; do
        town -b --seeds 1..6 --people $people | facts "all(.buildings >= $people / 5 and
            .buildings <= $people / 5 * 1.4 and .inner_built_percent >= 45 and .on_street_percent >= 90 and
            .deep_plots_percent >= 80)"
    done
    for palette in desert swamp jungle snow; do
        town -b --seeds 1..4 --people 200 --palette $palette |
            facts 'all(.inner_built_percent >= 45 and .deep_plots_percent >= 80)'
    done
}

@test "the size follows the people, or the people the size" {
    [ "$(town -s 1 --people 100 | awk '$1 == "space" { print $3 * $4 }')" -lt 15000 ]
    [ "$(town -s 1 --people 3000 | awk '$1 == "space" { print $3 * $4 }')" -gt 60000 ]
    [ "$(town -s 1 --size 300 | awk '$2 == "people" { print $3 }')" -gt 2000 ]
    refuses 1 'hold a town of about [0-9]+ people, not 5000' town --size 100 --people 5000
    refuses 1 '31x31 tiles have no room for a town' town --size 31
    [ "$(town --seeds 1..20 --size 32 | grep -c '^building 1 ')" = 20 ]
    valley '' '' '' >map
    refuses 1 '99x16 tiles have no room for a town' town --size 99x16 --node 1 map
    refuses 2 'people' town --people 19
}

@test "options choose the form, the wall and the river" {
    town -s 1 --streets planted --walls yes --river yes --people 100 >on
    town -s 1 --streets strung --walls no --river no --people 3000 >off
    grep -qx 'set streets planted' on
    grep -q '^gateway ' on
    grep -q '^set upstream ' on
    grep -qx 'set streets strung' off
    run -1 grep -E '^gateway |^set upstream ' off
}

@test "options that a kit has no use for are named" {
    wgen-tiles --people 100 2>&1 >/dev/null | grep 'kit crypt makes no town'
    town --zones 2 2>&1 >/dev/null | grep 'do nothing'
    wgen-plan -s 1 >plan
    refuses 2 'cannot follow a plan' town plan
}

@test "a large port has its landmarks, harbour and trades, all with names of their own" {
    town -s 2 --people 2500 --sea 20 --river yes --walls yes >port
    for kind in minster 'castle|keep' tower inn tannery watermill warehouse farmstead; do
        grep -Eq "^building [0-9]+ ($kind) " port
    done
    grep -Eq '^piece [0-9]+ (cog|barge) ' port
    grep -q '^street .* quay ' port
    grep -q '^mark .* goods ' port
    [ -z "$(awk '$1 == "building" { print $4 }' port | sort | uniq -d)" ]
    [ -z "$(awk '$1 == "street" { print $3 }' port | sort | uniq -d)" ]
}

@test "climate changes the kinds of house" {
    for pair in desert=courtyard-house swamp=stilt-house snow=long-hall; do
        [ "$(town -s 1 --people 500 --palette "${pair%=*}" | doors "${pair#*=}" | wc -l)" -gt 10 ]
        [ -z "$(town -s 1 --people 500 | doors "${pair#*=}")" ]
    done
}

@test "a node's town has its people, its walls and its river, with tanners downstream" {
    valley 'people:u32 walls:u8' '1500 0' '120 1' >map
    for seed in 1 2 3 4; do
        sed "s/^seed .*/seed $seed/" map | town --node 1 - >level
        grep -qx 'set people 1500' level
        grep -qx 'set upstream north' level
        grep -qx 'set downstream south' level
        run -1 grep '^gateway ' level
        [ "$(doors tannery <level | cut -d' ' -f2 | sort -n | head -1)" -gt \
            "$(awk '$1 == "street" && $2 == 1 { print $6 }' level)" ]
    done
    town --node 2 map >dry
    grep -q '^gateway ' dry
    run -1 grep '^set upstream' dry
}

@test "a capital is a town with a keep, however few its people" {
    valley 'people:u32' 60 60 | sed 's/^layer flow/table realm id:u32 capital:u32\nrealm 1 1\n&/' >map
    for seed in 1 2 3 4 5 6; do
        sed "s/^seed .*/seed $seed/" map >seeded
        [ "$(wgen-tiles --node 1 seeded | doors keep | wc -l)" -eq 1 ]
        [ -z "$(town --node 2 seeded | doors keep)" ]
    done
}

@test "with one exit, every gate's road leads to it without passing through the town" {
    valley 'people:u32 walls:u8' '500 1' '500 1' >map
    for seed in 1 2 3 4; do
        sed "s/^seed .*/seed $seed/" map | town --node 2 - >level
        # The streets are flooded from the exit, with the gateways shut.
        awk 'function flood(x, y) { if (!((x, y) in street)) return
                delete street[x, y]; xs[++last] = x; ys[last] = y; reached[x, y] }
            $1 == "layer" { y = $2 == "street" ? 0 : -1e9; next }
            $1 == "table" && $2 == "exit" { for (i = 3; i <= NF; i++) if ($i ~ /^x:/) column = i - 1 }
            $1 == "exit" { exit_x = $column; exit_y = $(column + 1) }
            $1 == "gateway" { gate[++gates] = $2 + int($4 / 2) SUBSEP $3 + int($5 / 2)
                for (i = 0; i < $4 * $5; i++) shut[$2 + i % $4, $3 + int(i / $4)] }
            /^[0-9]/ && y >= 0 { for (i = 1; i <= NF; i++) if ($i) street[i - 1, y]; y++ }
            END { flood(exit_x, exit_y)
                for (i = 1; i <= last; i++) if (!((xs[i], ys[i]) in shut)) {
                    flood(xs[i] + 1, ys[i]); flood(xs[i] - 1, ys[i]); flood(xs[i], ys[i] + 1); flood(xs[i], ys[i] - 1) }
                for (i = 1; i <= gates; i++) missed += !(gate[i] in reached)
                exit gates < 3 || missed }' y=-1e9 level
    done
}

@test "a wall crosses a river, and does not run along it" {
    # A crossing has some 10 tiles of bars, and a town two crossings at most.
    town -t --seeds 1..40 --people 500 --river yes --walls yes --sea 0 |
        awk '$1 == "layer" { tiles = $2 == "tile"; next }
            $1 == "table" { tiles = 0 }
            tiles { bars += gsub(/\|/, "") }
            $1 == "end" { most = bars > most ? bars : most; bars = 0 }
            END { exit most < 10 || most > 42 }'
}

@test "a node's culture names its streets" {
    valley 'people:u32 culture:u32' '400 2' '50 1' |
        sed 's/^layer flow/table word culture:u32 meaning:str word:str\nword 1 name Qiq\nword 2 name Zuzu\n&/' |
        town --node 1 - >level
    grep -q '^street .*Zuzu' level
    run -1 grep '^street .*Qiq' level
}

@test "the table of levels gives the people of a node that does not say" {
    valley '' '' '' >map
    printf 'kit,people\ntown,70..75\n' >levels.csv
    wgen-tiles --node 1 --levels levels.csv map | grep -Ex 'set people 7[0-5]'
    printf 'kit,people\ntown,many\n' >levels.csv
    refuses 1 "levels.csv:2: people is 'many'" wgen-tiles --node 1 --levels levels.csv map
}

@test "moving a place or adding a link changes at most a tenth of a town" {
    for change in moved linked; do
        node_changes $change 2 --kit town --people 150 | summary 10 >shares
        read -r count _ _ over <shares
        [ "$count" -gt 0 ]
        [ "$over" -eq 0 ]
    done
}

@test "a small move on a planet keeps a level's river, shore and biome" {
    read -r count _ _ over < <(planet_moves 1 | summary 10)
    [ "$count" -gt 4 ]
    [ "$over" -eq 0 ]
}

@test "a new kind of house, trade or farm, however common, leaves most of every town alone" {
    town -t --seeds 1..16 --people 250 >before
    for plot in 'near core' 'per 100 near main' 'per 150 apart near country'; do
        printf '%s\n' 'piece annex group house weight 10' "plot $plot" 'building front 6..8 deep 6..14' \
            'room hall' 'roof gable of thatch' | cat "$ROOT/share/kits/town.kit" - >more.kit
        wgen-tiles -t --seeds 1..16 --people 250 --kit more.kit >after
        grep -q '^building .* annex ' after
        [ "$(changed_shares before after | summary 50 | cut -d' ' -f4)" = 0 ]
    done
}

@test "every kind of building changes when it is rolled again" {
    town -t -s 2 --people 700 --walls yes --boss >level
    tiles() { sed -n '/^layer tile/,/^layer zone/p' "$@"; }
    awk '$1 == "building" && !seen[$3]++ { print $2, $3 }' level >kinds
    [ "$(grep -Ec ' (keep|temple|tower|farmstead|town-house)$' kinds)" = 5 ]
    while read -r id _; do
        wgen-tiles -t -s "$id" --reroll "$id" level | wgen-check -q --pass -t >rolled
        run -1 cmp -s <(tiles level) <(tiles rolled)
    done <kinds
}

@test "each check fails on a broken town" {
    town -s 1 --people 500 --walls yes --sea 0 --river no >level
    read -r x y < <(doors guildhall <level)
    put "$x" "$y" '#' <level >broken
    breaks buildings broken
    sed '/^layer tile/,/^layer /s,/,P,2' level >broken
    breaks buildings broken
    sed '/^layer tile/,/^layer /s/RRRRRR/RR..RR/' level >broken
    breaks rampart broken
    read -r x y < <(awk '$1 == "street" && $2 == 1 { print $5, $6 }' level)
    put "$x" "$y" W <level >broken
    breaks streets broken
    town -s 1 --people 500 --sea 20 | sed '/^street /s/ pier / lane /' >broken
    breaks streets broken
    grep -q 'ends in the water' verdict.out
}

@test "a user's kit stands its drawings on plots, and its faults are named" {
    cp "$ROOT/test/fuzz/seeds/kit/outpost.kit" own.kit
    wgen-tiles --seeds 1..8 --kit own.kit | wgen-check -q --pass >levels
    [ "$(doors shrine <levels | wc -l)" -eq 8 ]
    sed 's,##/##,#####,' own.kit >bad.kit
    refuses 1 'bad.kit:[0-9]+: piece shrine has no way in' wgen-tiles --kit bad.kit
    sed 's/#___#/#####/' own.kit >bad.kit
    refuses 1 'no way leads from the front door' wgen-tiles --kit bad.kit
    sed 's/near market/near moon/' own.kit >bad.kit
    refuses 1 "'near' takes .* not 'moon'" wgen-tiles --kit bad.kit
    sed 's/{way}/{wy}/' own.kit >bad.kit
    refuses 1 'names no list' wgen-tiles --kit bad.kit
    sed 1d own.kit >bad.kit
    refuses 1 "put 'layout streets' above" wgen-tiles --kit bad.kit
    refuses 1 'has no wall' wgen-tiles --kit own.kit --walls yes
}

@test "pictures have roofs and names, and a window shows the same pixels" {
    town -s 1 --people 100 >level
    wgen-render --format ppm --width 400 level >on.ppm
    wgen-render --format ppm --width 400 --roofs no level >off.ppm
    sed '/^table roof /d;/^roof /d' level | wgen-render --format ppm --width 400 | cmp - off.ppm
    run -1 cmp -s on.ppm off.ppm
    wgen-render --format svg --width 800 level | grep -Eq ">(The .*|.*Market.*|Butter Cross)<"
    width=$(awk '$1 == "space" { print 8 * $3 }' level)
    wgen-render --format ppm --width "$width" --bare level | pamcut 300 250 200 150 >part.ppm
    wgen-render --format ppm --width "$width" --bare --window 200x150 --corner 300,250 level |
        cmp - part.ppm
}

@test "a road that is cut back in a swamp does not end in a pool" {
    for place in 19:18 35:22 54:23; do
        wgen-nodes -s "${place%:*}" | wgen-prune | wgen-connect --locks 2 |
            wgen-tiles --node "${place#*:}" - | wgen-check -q
    done
}
