#!/usr/bin/env bats
# wgen-plan, designers' graphs, and the levels that wgen-tiles builds from either.
load common

# every FILTER: it holds of the facts of each world, of which there is at least one.
every() { wgen-info --json | jq -se "length > 0 and all($1)"; }
median() { wgen-info --json | jq -s "map(.$1) | sort | .[length / 2 | floor]"; }
# dot LINE...: the plan of that graph.
dot() { printf '%s\n' 'graph {' "$@" '}' | wgen-import dot; }
needs_dot() { wgen-import --help | grep -qw dot || skip 'built without cgraph'; }

# tiles LAYER: "x y value" for each tile that is not 0.
tiles() {
    awk -v name="$1" '/^(layer|table|end)/ {on = $1 == "layer" && $2 == name; y = 0; next}
        on {for (x = 1; x <= NF; x++) if ($x) print x - 1, y, $x; y++}'
}

# paint LAYER X Y VALUE
paint() {
    awk -v name="$1" -v x="$2" -v y="$3" -v value="$4" '
        $1 == "layer" && $2 == name {row = NR + 1 + y}
        NR == row && name == "tile" {$0 = substr($0, 1, x) value substr($0, x + 2)}
        NR == row && name != "tile" {$(x + 1) = value} 1'
}

@test "rooms, locks, secrets and floors are exact, and every plan can be won" {
    for counts in '2 0 0 1' '9 3 1 1' '20 2 1 1' '45 7 4 3' '300 40 9 5'; do
        read -r rooms locks secrets floors <<<"$counts"
        wgen-plan --seeds 1..15 --rooms "$rooms" --locks "$locks" --secrets "$secrets" \
            --floors "$floors" | wgen-check -q --pass --require winnable,guarded,planar |
            every "[.rooms, .door_locks, .secret_doors, .floors] == [${counts// /,}]"
    done
    refuses 2 'at least 7 rooms' wgen-plan --rooms 5 --locks 5
}

@test "plans have a loop and every role, rise in pace, and differ in shape" {
    wgen-plan --seeds 1..100 >plans
    every '.loops >= 1' <plans
    [ "$(awk '$1 == "room" {print $4}' plans | sort -u | xargs)" = \
        'fight goal hub puzzle rest start treasure' ]
    awk '$1 == "room" {sum[$2 > 10] += $8} END {exit sum[1] < 1.5 * sum[0]}' plans
    # A shape is told here by the doors of each room and of its neighbours, whatever their ids.
    [ "$(awk '$1 == "door" {a[++n] = $3; b[n] = $4; doors[$3]++; doors[$4]++}
        $1 == "end" {for (i = 1; i <= n; i++) {near[a[i]] += doors[b[i]]; near[b[i]] += doors[a[i]]}
            for (room in near) shape += (near[room] * 7 + doors[room]) ^ 3
            print shape; shape = n = 0; delete doors; delete near}' plans | sort -u | wc -l)" -ge 95 ]
}

@test "a user's rules replace the built-in ones, and one that cannot be won is refused" {
    printf '%s\n' 'rule step' ' in -- hall -- out' >line.rules
    wgen-plan --rules line.rules --rooms 9 --locks 0 --secrets 0 |
        every '.loops == 0 and .solution_doors == 8'
    printf '%s\n' 'rule trap' ' in -red- cell -- out' ' cell holds red' >>line.rules
    refuses 1 'line.rules:3' wgen-plan --rules line.rules
}

@test "each indoor kit builds exactly the plan, with short corridors" {
    for kit in crypt cavern; do
        wgen-plan --seeds 1..30 | wgen-tiles -b --kit $kit - | wgen-coast |
            wgen-check -q --pass --require doors,reachable,closed >levels
        [ "$(median 'corridor_percent | ceil' <levels)" -le 25 ]
    done
}

@test "so does a small kit of a user's, and an outdoor one" {
    for kit in "$ROOT/test/fuzz/seeds/kit/cellar.kit" wilds reef; do
        wgen-plan --seeds 1..5 | wgen-tiles -b --kit "$kit" - | wgen-check -q --require doors
    done
}

@test "thirty rooms are nearly all different, and none is next to itself" {
    for kit in crypt cavern; do
        wgen-plan --seeds 1..10 --rooms 30 | wgen-tiles --kit $kit - |
            awk '$1 == "piece" {name[$2] = $3; kinds += !seen[$3]++}
                $1 == "joint" && name[$2] == name[$3] {bad = 1}
                $1 == "end" {bad += kinds < 22; kinds = 0; delete seen} END {exit bad || !NR}'
    done
}

@test "a room keeps its piece when another is given a new one" {
    wgen-plan -s 3 --rooms 30 >plan
    wgen-tiles plan | awk '$1 == "piece" {print $2, $3}' >before
    awk '$1 == "room" && $2 == 9 {$5 = "pressure-plates"} 1' plan | wgen-tiles - |
        awk '$1 == "piece" {print $2, $3}' >after
    grep -qx '9 pressure-plates' after
    [ "$(grep -cxFf before after)" -ge 26 ]
}

@test "stairs line up from floor to floor, and a floor is the same alone" {
    wgen-plan -s 4 --rooms 36 --floors 3 >plan
    wgen-tiles --floor all -o 'floor{floor}' plan
    for floor in 1 2; do
        id=$(awk '$1 == "door" && $5 == "stairs" {print $2}' plan | sed -n ${floor}p)
        tiles door <floor$floor | grep " $id\$" >stairs
        tiles door <floor$((floor + 1)) | grep " $id\$" | cmp - stairs
    done
    grep -qx 'set floors 3' floor2
    wgen-tiles plan | cmp - floor1
    wgen-tiles --floor 3 plan | cmp - floor3
    refuses 2 'no room on floor 4' wgen-tiles --floor 4 plan
}

@test "the size follows the plan unless it is given" {
    wgen-plan -s 1 --rooms 12 >plan
    wgen-tiles --size 70x60 plan | wgen-check -q --pass | every '.space == "grid 70 60"'
    refuses 1 'does not fit in 20x20.*raise --size' wgen-tiles -q --size 20 plan
}

@test "foes rise along the plan and with difficulty, and every dead end pays" {
    wgen-plan --seeds 1..20 --locks 0 >plans
    wgen-tiles plans | awk '$1 == "mark" && ($4 == "monster" || $4 == "guard") {n[$9 > 50] += $8}
        END {exit n[1] < 1.3 * n[0]}'
    for difficulty in 1 20; do
        wgen-tiles --site lich-tomb --difficulty $difficulty plans |
            awk '$1 == "mark" && $4 == "monster" {print $5}' | sort -u >"foes$difficulty"
    done
    [ -s foes1 ]
    [ -z "$(comm -12 foes1 foes20)" ]
    for seed in 1 2 3 4 5; do
        wgen-plan -s $seed | wgen-tiles - >level
        tiles room <level >rooms
        awk 'NF == 3 && /^[0-9]/ {room[$1 " " $2] = $3}
            $1 == "mark" && $4 !~ /monster|guard|trap/ {pays[room[$2 " " $3]] = 1}
            $1 == "door" {doors[$3]++; doors[$4]++}
            END {for (id in doors) if (doors[id] == 1 && !pays[id]) exit 1}' rooms level
    done
}

@test "a designer's names, groups and doors reach the level" {
    needs_dot
    dot 'gate [role=start]; throne [role=goal]; cellar [key=red, group=prison]' \
        'gate -- hall -- kitchen -- cellar; cellar -- gate [kind=oneway]' \
        'hall -- throne [lock=red]; kitchen -- larder [kind=secret]' | wgen-tiles - >level
    wgen-check -q --require doors,guarded level
    every '.rooms == 6 and .one_way_doors == 1 and .solution_doors == 6' <level
    grep -Eq '^room [0-9]+ cellar ' level
    grep -Eq '^piece [0-9]+ cells prison ' level
    grep -Eq '^mark .* door-key 1 ' level
}

@test "any planar graph is laid out, however many doors a room has" {
    needs_dot
    for options in 'graphs=20 -v rooms=12 -v keep=50' 'graphs=3 -v rooms=40 -v keep=100' \
        'graphs=1 -v rooms=200 -v keep=15'; do
        # shellcheck disable=SC2086
        awk -f "$ROOT/test/planar.awk" -v $options | wgen-import dot | wgen-tiles -b - |
            wgen-check -q --require doors
    done
    dot "hub -- {$(seq -s ' ' 30)}" | wgen-tiles --kit cavern - | wgen-check -q --require doors
}

@test "a door that is drawn and then locked is one door" {
    needs_dot
    dot 'start -- hall -- goal; goal -- hall [lock=red]; hall [key=red]; hall -- goal' >plan
    [ "$(grep -c '^door ' plan)" = 2 ]
    wgen-check -q --require guarded plan
}

@test "an attribute that only looks as if it counts gets a warning" {
    needs_dot
    dot 'start -- goal [Locked=red color=red]; goal [lock=red shape=box]' 2>said >plan
    grep -q "'Locked' does nothing on a door; write lock=NAME" said
    grep -q "'lock' does nothing on a room" said
    [ "$(wc -l <said)" = 2 ]
}

@test "a graph that cannot lie flat, or be won, is refused by name" {
    needs_dot
    dot '{a b c} -- {x y z}; a -- spare' >crossed
    refuses 1 "rooms 'a', 'b', 'c', 'x', 'y' and 'z' must cross.*another floor" wgen-tiles crossed
    dot '{a b c} -- {x y z}; z [floor=2]' | wgen-tiles --floor all - | wgen-check -q
    dot 'start -- hall; hall -- goal [lock=4]; goal [key=4]' >shut
    refuses 1 'lock 4' wgen-tiles shut
    breaks winnable shut
}

@test "the checker plays the plan: traps, needed secrets and locks that can be walked round" {
    needs_dot
    dot 'start -- goal; start -- pit [kind=oneway]' >pit
    breaks winnable pit
    dot 'start -- hall; hall -- goal [kind=secret]' >hidden
    breaks winnable hidden
    dot 'start [key=1]; start -- goal [lock=1]; start -- hall -- goal' >round
    run -3 wgen-check --require guarded round
    [[ $output == *'BROKEN guarded'* ]]
}

@test "the checker plays the tiles: breaches, walled doors, and keys out of place" {
    wgen-plan -s 7 --locks 2 | wgen-tiles - >level
    id=$(awk '$1 == "door" && $6 == 1 {print $2}' level)
    read -r x y _ < <(tiles door <level | grep " $id\$")
    paint door "$x" "$y" 0 <level | paint room "$x" "$y" 1 >broken
    breaks doors broken
    paint tile "$x" "$y" '#' <level >broken
    breaks doors broken
    read -r x y < <(awk '$1 == "mark" && $4 == "boss" {print $2, $3}' level)
    for change in '/ door-key 1 /d' "s/^mark [0-9]* [0-9]* door-key 1/mark $x $y door-key 1/" \
        "/^door $id /d" "s/^door $id [0-9]* /door $id 20 /"; do
        sed "$change" level >broken
        breaks doors broken
    done
}
