#!/usr/bin/env bats
# wgen-edit.
# shellcheck disable=SC2016 # the single quotes hold awk
load common
load table
load edits

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-nodes -s 7 | wgen-prune | wgen-connect --locks 2 >world
    wgen-sphere -s 7 --size 32 | wgen-climate --tilt 30 | wgen-rivers | wgen-nodes --count 30 - |
        wgen-prune | wgen-connect -q -t >planet
    export WORLD=$PWD/world PLANET=$PWD/planet
}

# change FILE LINE...: the world with those edits, which must keep its promises, as the file `mine`.
change() {
    printf '%s\n' "${@:2}" >lines
    wgen-edit -q -f lines "$1" -o mine
    wgen-check -q mine
}

# cell ID COLUMN [FILE]: of a node.
cell() {
    each node '$2 == '"$1"' { print $c["'"$2"'"] }' <"${3:-mine}"
}

has_link() {
    grep -q "^link $1 " "${2:-mine}"
}

# tiles X Y WIDTH [FILE]: a run of a level's glyphs.
tiles() {
    awk -v x="$1" -v y="$2" -v width="$3" '$1 == "layer" && $2 == "tile" { first = NR + 1 }
        first && NR == first + y { print substr($0, x + 1, width) }' "${4:-mine}"
}

# All three stages again, with other options.
again() {
    wgen-nodes -q --nearest 6 mine | wgen-prune -q --max-degree 3 --detour 3 |
        wgen-connect -q -s 9 --rename -o mine
    wgen-check -q mine
}

@test "the four fixed forms, by id or by name, in options or a file" {
    wgen-edit -q -e 'set node 5 name Home' -e 'move node 5 41.5 20' -e 'add link 5 12' -e 'remove link 5 2' "$WORLD" >given
    change "$WORLD" '# mine' '' 'SET node 5 Name "Home" # the start' 'move  node Home 41.5 20' 'add link 12 Home' 'remove link Home 2'
    [ "$(wgen-info --hash mine)" = "$(wgen-info --hash given)" ]
    for _ in once again; do
        [ "$(cell 5 name) $(cell 5 x) $(cell 5 y)" = 'Home 41.5 20' ]
        has_link '5 12'
        run ! has_link '2 5'
        again
    done
    [ "$(cell 6 name)" != "$(cell 6 name "$WORLD")" ]
}

@test "history replays the edits, and the levels made from them" {
    echo "set node 5 name King's \"Rest\" \$(touch hit)" >'my edits'
    wgen-edit -e "level 5 paint 20 20 floor" -f 'my edits' -e 'reseed node 5' "$WORLD" | wgen-tiles --node 5 - >level
    sh -c "$(wgen-info --history level)" | cmp - level
    grep -qx "set place King's%20Rest%20\$(touch%20hit)" level
    [ ! -e hit ]
}

@test "a faulty line is named, with its cause" {
    refused() { refuses 1 "line 2: '$1': .*$2" wgen-edit -q -e 'set node 1 name One' -e "$1" -e 'reseed node 2' "$WORLD"; }
    refused 'rename node 5 Home' 'is no verb'
    refused 'move node 5 41' 'stops short'
    refused 'move node 5 41,5 20' 'is no number'
    refused 'move node 5 41 20 3' 'one word too many'
    refused 'set node 5 name "Home' 'quote is not closed'
    refused 'set node Atlantis name Home' 'there is no node Atlantis'
    refused 'set node 5 nmae Home' "no column 'nmae'"
    refused 'set node 5 seed many' 'does not fit the column seed'
    refused 'set node 5 kit cript' 'no built-in kit'
    refused 'set node 5 name One' 'would break the promise names'
    refused 'set node 5 depth 40' 'would break the promise journey'
    refused 'set node 5 role boss' 'no lair fits'
    refused 'move node 5 400 20' 'outside every'
    refused "move node 5 $(cell 6 x "$WORLD") $(cell 6 y "$WORLD")" 'same place'
    refused 'remove link 5 40' 'there is no link 5 40'
    refused 'paint 3 4 wall' 'start the line with level'
    refused 'level 5 pant 3 4 wall' 'is no verb'
    printf '%s\r\n' '# roads' 'add link 0 47' '' 'add link 19 36' 'reseed node 2' >roads
    refuses 1 "roads:4: 'add link 19 36': .*crosses another that is pinned" wgen-edit -q -f roads "$WORLD"
    refuses 2 'give edits' wgen-edit "$WORLD"
}

@test "a pin whose target has gone stops a later stage, until it is unpinned" {
    change "$WORLD" 'add node 30 30 name Camp'
    grep -v '^node 48 \|^link .* 48 ' mine >lost
    refuses 1 "the edit 'add node 48 30 30': that node is gone" wgen-connect -q lost
    wgen-edit -q -e 'unpin node 48' lost | wgen-connect -q | wgen-check -q
}

@test "a pin follows a change by hand, and an unpinned name is ours again" {
    change "$WORLD" 'set node 5 name Home' 'set node 6 name Away' 'set node 5 difficulty 50'
    sed -i '/^node/s/Home/Hearth/' mine
    change mine 'unpin node Away name'
    again
    [ "$(cell 5 name) $(cell 5 difficulty)" = 'Hearth 50' ]
    [ "$(cell 6 name)" != Away ]
}

@test "any column can be set, and one's own added" {
    change "$WORLD" 'add column node gold u32' 'set node 5 gold 30' 'add column link toll fix' \
        'set link 15 5 toll 2.5' 'set node 5 seed 77' 'set territory @1 across forest' 'unpin territory'
    again
    [ "$(cell 5 gold) $(cell 6 gold) $(cell 5 seed)" = '30 0 77' ]
    [ "$(each link '$c["toll"] { print $2, $3, $c["toll"] }' <mine)" = '5 15 2.5' ]
}

@test "the start, a boss, a key and a site go where they are put" {
    change "$WORLD" 'set node 5 role start' 'set node 3 role field' 'add node 2 2 role boss site frost-hold'
    wgen-connect -q mine -o mine
    wgen-check -q mine
    [ "$(cell 5 role) $(cell 3 role) $(cell 48 role) $(cell 48 site)" = 'start field boss frost-hold' ]
    change "$WORLD" 'set node 19 key 1' 'set node 20 site lich-tomb'
    [ "$(each node '$c["key"] == 1 { print $2 }' <mine)" = 19 ]
    [ "$(cell 20 name)" != "$(cell 20 name "$WORLD")" ]
    [ "$(each node '$c["lair"] == '"$(cell 20 lair)"' { print $c["site"] }' <mine | sort -u)" = lich-tomb ]
    refuses 1 'lies behind its own lock' wgen-edit -e 'set node 36 key 1' "$WORLD"
}

@test "random edits keep every promise, then and when the stages run again" {
    for seed in {1..8}; do
        wgen-nodes -s "$seed" --nearest $((2 + seed % 2 * 4)) | wgen-prune -q --min-angle 35 --detour 2 |
            wgen-connect -q --locks 3 >world
        for kind in move leap link far cut remove; do
            survives world "$(an_edit $kind "$seed" <world)" 'wgen-prune --max-degree 3' wgen-connect >>verdicts
        done
    done
    [ "$(grep -c kept verdicts)" -ge 45 ]
}

@test "renaming a place changes nothing else, whether before or after the naming" {
    for seed in {1..15}; do
        wgen-nodes -s "$seed" | wgen-prune >pruned
        wgen-connect pruned >world
        line=$(an_edit rename "$seed" <world)
        wgen-edit -e "$line" world | wgen-connect | grep -v '^history\|pin ' | diff - <(grep -v ^history world) | grep '^<' >changed || true
        [[ $(wc -l <changed) -eq 1 && $(cat changed) == *' Home '* ]]
        wgen-edit -e "$line" pruned | wgen-connect >late
        [ "$(renamed world late)" -eq 1 ]
    done
}

@test "adding a place leaves the others' names and seeds alone" {
    for seed in {1..25}; do
        wgen-nodes -s "$seed" | wgen-prune | wgen-connect --locks 2 >world
        change world "add node $((3 + seed * 37 % 94)).5 $((3 + seed * 61 % 94)).5"
        [ "$(renamed world mine)" -eq 0 ]
        [[ $(cell 48 name) == [A-Z]* && $(cell 48 seed) -gt 0 ]]
        wgen-nodes -q mine | wgen-prune | wgen-connect -q >again
        # Only a boss that has to move takes its name along.
        [ "$(renamed world again)" -le "$(diff <(column node role <mine) <(column node role <again) | grep -c boss)" ]
    done
}

@test "moving a place a little, or adding a link, changes no level beyond its neighbours" {
    for seed in 1 2 3; do
        wgen-nodes -s "$seed" --count 16 | wgen-prune | wgen-connect --locks 1 >world
        for kind in move link; do
            line=$(an_edit $kind "$seed" <world)
            change world "$line"
            [ "$(strangers_changed world mine "$line")" -eq 0 ]
        done
    done
    change world 'reseed node 15' 'reseed node 0'
    [ "$(strangers_changed world mine 'move node 0')" -eq 1 ]
}

@test "a short cut behind a locked land is locked, and its depths are true" {
    printf '%s\n' x,y,env 0,0,a 10,0,a 20,0,b 30,0,b 30,10,c 20,10,c 10,10,c >points.csv
    { wgen-import points points.csv | sed '$d' && echo 'table link a:u32 b:u32' &&
        for a in {0..5}; do echo "link $a $((a + 1))"; done && echo end; } >chain
    for seed in {1..4}; do
        wgen-edit -e 'add link 0 6' -e 'remove link 0 6' chain | wgen-connect -q -s "$seed" --gates 1 --start 0 --lairs 0 --locks 1 >world
        change world 'add link 0 6'
        [ "$(cell 6 depth)" -eq 1 ]
        [ "$(column node difficulty <mine)" = "$(column node difficulty <world)" ]
    done
    edit link '$2 == 0 && $3 == 6 { $c["lock"] = 1 - $c["lock"] }' <mine >spoilt
    breaks locks spoilt
}

@test "a lair whose shape gives way is waived, and wgen-check holds it to that" {
    wgen-edit -e 'add link 3 7' "$WORLD" 2>warning >mine
    grep -q 'the lair of node 3 stays' warning
    wgen-check -q mine
    grep -v '^waiver lairs' mine >spoilt
    breaks bosses spoilt
}

@test "removing a link keeps the journey, even where the only way is now through a lair" {
    wgen-nodes -s 3 | wgen-prune | wgen-connect --locks 1 >world
    awk '$1 == "link" && $2 < 20 { print "remove link", $2, $3 }' world >lines
    while read -r line; do
        wgen-edit -e "$line" world 2>>warnings >mine
        wgen-check -q mine
        [ "$(column node difficulty <mine)" = "$(column node difficulty <world)" ]
    done <lines
    grep -q 'the lair of node .* stays' warnings
    run -1 grep 'laid out again' warnings
}

@test "a stream of release 1 opens with its names kept" {
    wgen-cat --world 1 "$ROOT/test/frozen/1-planet.txt" >old
    change old 'set node 1 name Home'
    wgen-connect -q -s 3 --lairs 0 mine | column node name | diff - <(column node name <old) | grep '^<' >changed || true
    [ "$(cat changed)" = '< Home' ]
}

@test "on a planet, links get routes and the other routes stay" {
    change "$PLANET" 'add link 0 29' 'set node 0 env Mainland'
    [ "$(each link '$2 == 0 && $3 == 29 { print $c["kind"] }' <mine)" = sea ]
    [ "$(grep '^route' mine | grep -v '^route 0 29 ' | sort)" = "$(grep '^route' "$PLANET" | sort)" ]
    [ "$(cell 1 env)" = Mainland ]
    refuses 1 "line 1: .*node 0 would be in the water" wgen-edit -e 'move node 0 -30 -50' "$PLANET"
}

@test "ground is raised, lowered and flooded, under the same climate, and outlives wgen-plates" {
    height() { wgen-crop --at "$1" --span 100 --size 3 -t mine | awk '$2 == "height" { getline; getline; print int($2) }'; }
    change "$PLANET" 'raise ground -30 -50 1500 2000' 'add node -30 -50 name Atlantis'
    [ "$(height -30,-50)" -gt 500 ]
    grep -qx 'set tilt 30' mine
    [ "$(cell 30 port)" -eq 1 ]
    wgen-plates -q mine | wgen-climate | wgen-rivers | wgen-connect -q -o mine
    wgen-check -q mine
    [ "$(height -30,-50)" -gt 500 ]
    refuses 1 'node 30 would be in the water' wgen-edit -q -e 'flood ground node Atlantis 900' mine
    change mine 'remove node Atlantis' 'lower ground -30 -50 1500 -3000'
    [ "$(height -30,-50)" -lt -1000 ]
    refuses 1 'no ground changes' wgen-edit -e 'flood ground -30 -50 300' mine
    wgen-crop -t --at 0,0 --size 33 "$PLANET" >window
    change window 'raise ground 16 16 100 6000'
}

@test "rooms and doors are added and removed, and the plan stays winnable" {
    wgen-plan -s 1 --rooms 10 --locks 1 >plan
    change plan 'add room attic role treasure' 'add room loft' 'add door start attic kind secret' \
        'add door attic loft' 'add door loft start' 'remove door attic loft' 'remove room loft'
    [ "$(each room '$c["name"] ~ /attic|loft/ { print $2, $c["role"] }' <mine)" = '11 treasure' ]
    [ "$(each door '$c["b"] >= 11 { print $c["kind"] }' <mine)" = secret ]
    wgen-tiles mine | wgen-check -q
    refuses 1 "line 2: .*no way leads .* 'attic'" wgen-edit -e 'set room 2 pace 5' -e 'add room attic' -e 'set room 3 pace 5' plan
    refuses 1 'promise guarded' wgen-edit -e 'add door start goal' plan
    change plan 'add door start goal' 'remove promise guarded'
}

@test "a plan's own columns reach each floor of its level" {
    wgen-plan -s 7 --floors 2 >plan
    change plan 'add column room music str' 'add column door creak u8' 'set room goal music drums' 'set door 2 creak 7'
    wgen-tiles -t mine >level
    [ "$(each room '$c["music"] == "drums" { print $c["role"] }' <level | uniq)" = goal ]
    [ "$(each door '$c["creak"] == 7 { print $2 }' <level | uniq)" = 2 ]
}

@test "paint and stamps stay through wgen-coast, and all is still reachable" {
    for seed in 1 2 3; do
        wgen-tiles -s $seed --kit shore --size 64 >level
        change level 'add legend Z moat deep' 'paint 20 20 20 1 moat' 'paint 10 30 40 2 blocked' 'stamp shrine 24 40 turn 90 kit crypt'
        stamped=$(tiles 24 42 5)
        [ "$stamped" != "$(tiles 24 42 5 level)" ]
        wgen-coast -q mine -o mine
        wgen-check -q --require reachable,marks,shallows mine
        [ "$(tiles 20 20 20)" = 'ZZZZZZZZZZZZZZZZZZZZ' ]
        [ "$(tiles 24 42 5)" = "$stamped" ]
    done
    wgen-tiles -s 1 >level
    change level 'set legend # name brick' 'paint 40 30 #' "paint 41 30 '#' # and on"
    [ "$(tiles 40 30 2)" = '##' ]
    refuses 1 "line 1: .*promise closed" wgen-edit -q -e 'paint 0 5 3 1 floor' level
    refuses 1 'would leave the level' wgen-edit -e 'stamp great-hall 95 5' level
}

@test "of a town's pieces, only the drawn can be stamped" {
    wgen-tiles -s 1 --kit town --people 60 >small
    refuses 1 'town-house is made to fit its plot' wgen-edit -e 'stamp town-house 12 12' small
    refuses 1 'market is made to fit its plot' wgen-edit -e 'stamp market 12 12' small
}

@test "marks are added, moved, set and removed, and step off a wall" {
    wgen-tiles -s 1 >level
    spot=$(each mark '$c["slot"] == "treasure" { print $2, $3; exit }' <level)
    change level "paint $spot blocked"
    [ "$(grep -c '^mark' mine)" -eq "$(grep -c '^mark' level)" ]
    run ! grep "^mark $spot " mine
    change level "remove mark $spot" 'paint 40 30 2 1 floor' 'add mark 40 30 treasure crown' 'move mark 40 30 41 30' 'set mark 41 30 count 3'
    wgen-connect mine -o mine
    [ "$(each mark '$c["what"] == "crown" { print $2, $3, $c["count"] }' <mine)" = '41 30 3' ]
    run ! grep "^mark $spot " mine
    refuses 1 'not on floor' wgen-edit -e 'paint 41 30 blocked' mine
}

@test "a node takes a kit, a plan and lines for its level, and the stream needs no file" {
    mkdir game
    sed 's/^kit .*/kit own/' "$ROOT/share/kits/crypt.kit" >game/own.kit
    wgen-plan -b -s 4 --rooms 6 --locks 0 >game/own.plan
    printf '%s\n' 'set node 5 kit own.kit' 'set node 5 plan own.plan' 'level 5 add room attic' \
        'level 5 add door start attic' 'level 6 paint 20 20 3 1 floor' 'level 6 add mark 22 20 treasure crown' >game/edits
    wgen-edit -f game/edits "$WORLD" >mine
    rm -r game
    wgen-tiles --node 5 mine >five
    wgen-tiles --node 6 mine | wgen-coast >six
    cat mine five six | wgen-check -q
    grep -qx 'set kit own' five
    [ "$(each room '$2 == 7 || $c["name"] == "attic" { print $c["name"] }' <five | tail -n 1)" = attic ]
    grep -q '^mark 22 20 treasure crown ' six
    cmp <(wgen-tiles --node 7 mine | wgen-info --hash) <(wgen-tiles --node 7 "$WORLD" | wgen-info --hash)
    change "$WORLD" 'level 6 remove mark 0 0' 'set node 7 kit wilds' 'set node 7 plan 9'
    refuses 1 "the edit 'level 6 remove mark 0 0': there is no mark 0 0" wgen-tiles --node 6 mine
    refuses 1 "the edit 'set node 7 plan 9': .*indoor kit" wgen-tiles --node 7 mine
}

@test "realms outlive a move, a rename and a link, and a place takes its ground's" {
    annals() { grep -E '^(realm|culture|fallen|word|frontier|event|transfer) ' "$1"; }
    towns() { each node '$c["people"] { print $2, $c["people"], $c["walls"] }' <"$1" | sort; }
    wgen-realms "$WORLD" >flat
    wgen-realms -t "$PLANET" >round
    for world in flat round; do
        capital=$(each realm '{ print $c["places"], $c["capital"], $2 }' <$world | sort -n | tail -n 1)
        read -r _ id realm <<<"$capital"
        x=$(cell "$id" x $world) y=$(cell "$id" y $world)
        change $world "set node $id name Home" "move node Home $(awk "BEGIN { print $x + 0.01 }") $y" "$(an_edit link 1 <$world)"
        cmp <(annals $world) <(annals mine)
        cmp <(column node people <$world) <(column node people <mine)
        change $world "add node $x $(awk "BEGIN { print $y + 0.1 }") name Camp"
        [ "$(each node '$c["name"] == "Camp" { print $c["realm"], ($c["people"] > 0) }' <mine)" = "$realm 1" ]
        wgen-export markdown mine | grep -q 'Camp passes to'
        change mine 'remove node Camp'
        cmp <(annals $world) <(annals mine)
        wgen-edit -e "remove node $id" $world 2>warning >mine
        grep -q 'history is run again' warning
        join <(towns $world) <(towns mine) | awk '$2 != $4 || $3 != $5 { exit 1 } END { if (NR < 9) exit 1 }'
        [ "$(grep -c '^pin ' mine)" -le 1 ]
        wgen-check -q --require realms,cultures,history mine
    done
    change round 'raise ground -30 -50 1500 2000'
    wgen-check -q --require realms,cultures,history mine
}

@test "realms outlive edits of the ground, and lose only what is cut off from the capital" {
    past() { grep -E '^(fallen|word|event) ' "$1"; }
    wgen-realms -t --realms 2 "$PLANET" >round
    while read -r x y; do
        wgen-edit -e "raise ground $x $y 900 2500" round 2>warning >mine
        wgen-check -q mine
        run -1 grep 'history is run again' warning
        [ -z "$(comm -23 <(past round | sort) <(past mine | sort))" ]
    done < <(each node '$2 % 5 == 0 { print $c["x"], $c["y"] }' <round)
    while read -r a b; do
        wgen-edit -e "remove link $a $b" round 2>>cuts >mine
        wgen-check -q mine
    done < <(each link '$c["kind"] == "sea" { print $2, $3 }' <round)
    grep -q 'cut off from their capital' cuts
}

@test "a new island leaves far sea routes alone, and a land bridge is told how it may stand" {
    lanes() { grep -f <(each link '$c["kind"] == "sea" { print "^route " $2, $3 " " }' <"$PLANET") "$1" | sort; }
    wgen-edit -e 'raise ground 0 -88 300 100' "$PLANET" >mine
    wgen-check -q mine
    cmp <(lanes "$PLANET") <(lanes mine)
    read -r x y < <(lanes mine | awk '$4 == 2 { print $5, $6 }' | tail -n 1)
    change "$PLANET" 'remove promise continents' 'remove promise balance' "raise ground $x $y 500 900"
    run -1 cmp -s <(lanes "$PLANET") <(lanes mine)
    wgen-edit -e 'raise ground -30 -50 1500 2000' -e 'add node -30 -50' "$PLANET" 2>warning >mine
    run -1 grep landmasses warning
    refuses 1 'add the line remove promise continents$' wgen-edit -e 'raise ground -10 -1 2000 4000' "$PLANET"
}

@test "a culture whose hearth is removed takes another, and history stays" {
    wgen-realms --realms 1 "$WORLD" >flat
    for hearth in $(column culture hearth <flat); do
        wgen-edit -e "remove node $hearth" flat 2>warning >mine
        wgen-check -q mine
        grep -q 'history is run again' warning || kept=$hearth
    done
    [ -n "$kept" ]
}

@test "the chronicle takes the new names of realms, cultures and features" {
    wgen-realms -t "$PLANET" >round
    for table in realm fallen culture feature; do
        for old in $(column $table name <round); do
            ! grep -q "^event .*%20$old%20" round || break
        done
        change round "set $table $old name Old Aldermark"
        run -1 grep "^event .*%20$old%20" mine
        wgen-export markdown mine | grep -q '^- \*\*[0-9].*\[Old Aldermark\]'
        sed "s/Old%20Aldermark/$old/g" mine | grep '^event' | cmp - <(grep '^event' round)
    done
}

@test "a pin stays with its realm and its event when they are numbered afresh" {
    wgen-realms -t "$WORLD" >flat
    read -r realm capital < <(each realm '{ print $c["id"], $c["capital"] }' <flat | tail -1)
    renumbered=0
    for other in $(column realm capital <flat | head -n -1); do
        change flat "set realm $realm name Mine" "remove node $other"
        [ "$(each realm '$c["name"] == "Mine" { print $2 }' <mine)" = "$(cell "$capital" realm)" ]
        [ "$(cell "$capital" realm)" = "$realm" ] || renumbered=1
    done
    [ $renumbered = 1 ]
    change flat "set realm $realm name Mine"
    wgen-prune --max-degree 3 mine | wgen-connect -q | wgen-realms -q -s 2 >again
    [ "$(each realm '$c["name"] == "Mine" { print $2 }' <again)" = "$(cell "$capital" realm again)" ]
    refuses 1 "line 2.*realm $realm is edited, but" wgen-edit -q -e "set realm $realm name Mine" -e "remove node $capital" flat

    read -r event what < <(each event '{ print $2, $c["year"], $c["kind"], $c["node"] }' <flat | tail -1)
    renumbered=0
    for node in $(column event node <flat | sort -un | head -12); do
        wgen-edit -e "set event $event text Mine" -e "remove node $node" flat >mine 2>said || continue
        [ "$(each event '$c["text"] == "Mine" { print $c["year"], $c["kind"], $c["node"] }' <mine)" = "$what" ]
        grep -q "^event $event .*Mine" mine || renumbered=1
    done
    [ $renumbered = 1 ]
}

@test "a pin by place moves up with its row, and a town's people count in its realm" {
    wgen-realms -t "$WORLD" >flat
    change flat 'set word @3 word Mine' 'remove word @1'
    [ "$(column word word <mine | grep -n Mine | cut -d: -f1)" = 2 ]
    capital=$(column realm capital <flat | head -1)
    change flat "set node $capital people $(($(cell "$capital" people flat) + 1000))"
    [ "$(column realm people <mine | head -1)" = $(($(column realm people <flat | head -1) + 1000)) ]
}

@test "a place that is moved a little on a planet remembers where it stood" {
    x=$(cell 3 x "$PLANET") y=$(cell 3 y "$PLANET")
    change "$PLANET" "move node 3 $(awk "BEGIN { print $x + 0.01 }") $y"
    change mine "move node 3 $(awk "BEGIN { print $x - 0.01 }") $y"
    [ "$(grep '^origin' mine | cut -d' ' -f1-4)" = "origin 3 $x $y" ]
    change mine "move node 3 $(awk "BEGIN { print $(cell 4 x) + 0.1 }") $(cell 4 y)"
    run -1 grep origin mine
}

@test "where it stood follows a new climate, and ground that is raised with the move" {
    biome() { each "$1" '$2 == 3 { print $c["biome"] }' <"$2"; }
    move="move node 3 $(awk "BEGIN { print $(cell 3 x "$PLANET") + 0.01 }") $(cell 3 y "$PLANET")"
    wgen-climate -q "$PLANET" | wgen-connect -q >warm
    change warm "$move"
    wgen-climate -q --warmth -40 mine >cold
    change warm "$move" 'raise ground node 3 2000 7000'
    for world in cold mine; do
        [ "$(biome origin $world)" = "$(biome node $world)" ]
        [ "$(biome origin $world)" != "$(biome node warm)" ]
    done
}

@test "a pinned link may cut an environment, which is then waived" {
    wgen-nodes -s 369 --count 25 | wgen-prune --max-degree 12 --min-angle 14 --detour 2 |
        wgen-edit -q -e 'add link 14 7' | wgen-connect -q >mine
    grep -q '^waiver environments' mine
    wgen-check -q mine
}

@test "a node of a level that is moved among strangers may be cut off from its environment" {
    wgen-tiles -s 1311 --kit reef | wgen-coast | wgen-nodes --count 59 - >floor
    for node in 5 17 30 44; do
        for spot in '62.5 45' '40.5 20' '20.5 60'; do
            wgen-edit -q -e "move node $node $spot" floor >moved 2>said || continue
            wgen-prune moved | wgen-connect -q -t | tee -a all | wgen-check -q
        done
    done
    grep -q '^waiver environments' all
}

@test "a pinned link goes by sea when it must, and an island whose lane is removed gets another" {
    wgen-sphere -s 7 --size 32 | wgen-nodes --count 30 - | wgen-prune -t >places
    other=$(each node '!env { env = $c["env"] } $c["env"] != env { id = $2 } END { print id }' <places)
    grep -v promise.places places | wgen-edit -q -e "add link 0 $other" | wgen-connect -q >mine
    has_link "0 $other sea"
    wgen-check -q mine
    each link '$c["kind"] == "sea" { print "remove link", $2, $3 }' <"$PLANET" >lanes
    wgen-edit -q -f lanes "$PLANET" | wgen-check -q --require connected
}

@test "a pin that is at odds with wgen-connect's options is refused for that" {
    change "$WORLD" 'set node 5 role start'
    refuses 1 'an edit has pinned the start at node 5' wgen-connect --start 6 mine
    wgen-connect -q --start 5 --lairs 0 mine >plain
    refuses 1 "line 1: .*only 0 lairs; raise wgen-connect's --lairs" wgen-edit -q -e 'set node 3 role boss' plain
    wgen-nodes -s 7 | wgen-edit -e 'set node 3 key 2' -e 'set node 5 difficulty 99' | wgen-prune >keyed
    refuses 1 "the edit 'set node 3 key 2'" wgen-connect keyed
}

@test "new causeways keep off paint, and painted water that can be swum joins its room" {
    wgen-tiles -s 567 --kit wilds --sea 69 >level
    for y in 20 32 45 58; do
        change level "paint 6 $y 88 1 deep"
        wgen-coast -q -s 670 mine | wgen-check -q
    done
    wgen-plan -s 565 | wgen-tiles - >level
    change level 'paint 1 1 deep'
    wgen-connect --travel swim mine | wgen-check -q
}

@test "naming one landmass leaves the others free, and outlives new ground" {
    change "$PLANET" 'set node 0 env Mainland'
    wgen-connect -q -s 2 --names places mine >renamed
    [ "$(cell 29 env renamed)" != "$(cell 29 env)" ]
    [ "$(cell 1 env renamed)" = Mainland ]
    wgen-plates -q --activity 300 mine | wgen-nodes -q - | wgen-prune | wgen-connect -q >moved
    wgen-check -q moved
    [ "$(cell 0 env moved)" = Mainland ]
}

@test "a link that is made a sea route gets no road beside it" {
    each link '$2 < 12 { print "set link", $2, $3, "kind sea" }' <"$WORLD" >lanes
    wgen-edit -q -f lanes "$WORLD" >mine
    for _ in once again; do
        wgen-check -q mine
        [ -z "$(each link '{ print $2, $3 }' <mine | sort | uniq -d)" ]
        wgen-connect -q mine -o mine
    done
}

@test "a sea route that cannot be a road is refused for the water, not for grazing a place" {
    wgen-sphere -s 754 --size 38 --land 6 | wgen-nodes --count 40 - | wgen-prune | wgen-connect -q >isles
    refuses 1 'by land between two landmasses' wgen-edit -q -e 'set link 17 25 kind local' isles
}

@test "history replays a level whose kit an edit named, and notices that the kit has changed" {
    mkdir kits
    sed 's/^kit .*/kit own/' "$ROOT/share/kits/crypt.kit" >kits/own.kit
    change "$WORLD" 'set node 5 kit kits/own.kit'
    wgen-tiles --node 5 mine >level
    sh -c "$(wgen-info --history level)" | cmp - level
    echo '# more' >>kits/own.kit
    refuses 1 'kits/own.kit has changed' bash -o pipefail -c "$(wgen-info --history mine)"
}

@test "a room that was rolled again can be renamed, and names are found in any case" {
    change "$WORLD" 'set node 5 name "Old Mill"' 'set node "old mill" kit Crypt' 'set node 5 plan 6' \
        'level 5 add column room music str' 'level 5 set room goal music drums' \
        'level 5 reroll room Goal' 'level 5 set room goal name lair' 'level 5 reroll room lair 2'
    wgen-tiles --node 5 mine | tee level | grep -c '^room [0-9]* lair .* drums$'
    wgen-edit -e 'level "old mill" paint 9 9 blocked' level | wgen-check -q
    wgen-edit -q -e $'set\xc2\xa0node "Old\xc2\xa0Mill" people 90' mine | grep -c '^pin set node 5 people 90'
    refuses 1 'needs quotes, as in "Old Mill"' wgen-edit -e 'reseed node Old Mill' mine
    wgen-edit -e 'set node 5 site dragon' mine 2>&1 >/dev/null | grep -q 'no built-in site'
}

@test "two kits of one name are told apart, and only a kit's or a plan's name is a file" {
    for kit in crypt cavern; do
        mkdir $kit
        cp "$ROOT/share/kits/$kit.kit" $kit/my.kit
        echo "set node ${#kit} kit my.kit" >$kit/lines
    done
    refuses 1 'differs from another file of that name' wgen-edit -f crypt/lines -f cavern/lines "$WORLD"
    wgen-edit -f crypt/lines "$WORLD" | wgen-edit -f crypt/lines 2>said >mine
    [ ! -s said ]
    wgen-edit -f cavern/lines mine 2>&1 >/dev/null | grep -q 'had another file called my.kit'
    wgen-edit -e 'set node 5 name The plan -' <"$WORLD" | grep -c 'The%20plan%20-'
}

@test "a name that is taken is refused, whatever else the lines do" {
    refuses 1 'line 1' wgen-edit -e "set node 1 name $(cell 2 name "$WORLD")" "$WORLD"
    refuses 1 'line 1' wgen-edit -q -e "set node 1 name $(cell 2 name "$WORLD")" -e 'add node 44 44' "$WORLD"
}

@test "a line that lays a level out anew under its paint says so" {
    for line in 'reseed node 5' 'set node 5 difficulty 9' 'level 5 add room vault'; do
        wgen-edit -e 'level 5 paint 9 9 floor' -e "$line" "$WORLD" 2>&1 >/dev/null | grep -q "'$line' lays the level out anew"
        [ -z "$(wgen-edit -e "$line" -e 'level 5 paint 9 9 floor' "$WORLD" 2>&1 >/dev/null)" ]
    done
}

@test "a mark never steps to where one was removed" {
    wgen-tiles -s 7 -t >level
    read -r x y < <(each mark '{ print $c["x"], $c["y"] }' <level | sed -n 9p)
    change level "paint $x $y blocked"
    refuge=$(each mark '{ print $c["x"], $c["y"] }' <mine | sed -n 9p)
    change level "add mark $refuge loot gold" "remove mark $refuge" "paint $x $y blocked"
    [ "$(grep -c '^mark ' mine)" = "$(grep -c '^mark ' level)" ]
}
