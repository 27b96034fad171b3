#!/usr/bin/env bats
# wgen-nodes, wgen-prune, and wgen-connect's repairs and gates.
load common

# world "ID X Y ENV"... -- "A B"...: a plane with those nodes and links.
world() {
    printf 'wgen 1\nseed 1\nspace %s\n' "${SPACE:-plane 0 0 100 100}"
    echo "table node id:u32 x:fix y:fix env:str"
    while [ $# -gt 0 ] && [ "$1" != -- ]; do echo "node $1" && shift; done
    echo "table link a:u32 b:u32 kind:str"
    for link in "${@:2}"; do echo "link $link local"; done
    echo end
}

# links [KIND]: the links of a stream, on one line.
links() {
    awk -v kind="${1:-}" '$1 == "link" && (kind == "" || $4 == kind) { print $2 "-" $3 }' | sort | xargs
}

overworld() {
    wgen-nodes "$@" | wgen-prune | wgen-connect -q
}

@test "every promise holds over a spread of seeds and options" {
    "$ROOT/test/sweep/overworld.sh" 25
}

@test "the default world has 48 nodes, four lands, eight gates, loops and dead ends" {
    overworld --seeds 1..50 | wgen-info --json >facts
    jq -se 'all(.nodes == 48 and .environments == 4 and .gates == 8 and .loops > 5)' facts
    jq -se 'map(.dead_ends) | add > 50' facts
}

@test "--envs takes a grid, or names with counts" {
    tally() { awk '$1 == "node" { n[$5]++ } END { for (e in n) print e ":" n[e] }' | sort | xargs; }
    [ "$(wgen-nodes -s 1 --envs forest:20,desert:12,swamp | tally)" = "desert:12 forest:20 swamp:16" ]
    [ "$(wgen-nodes -s 1 --envs 'salt flats:70, b:3' | tally)" = "b:3 salt%20flats:70" ]
    [ "$(wgen-nodes -s 1 --envs 20x15 --count 900 --layout organic | fact environments)" = 300 ]
    [ "$(overworld -s 1 --envs 3x2 | grep -c '^border')" = 7 ]
    refuses 2 "asks for 30 nodes" wgen-nodes -s 1 --envs a:20,b:10 --count 48
    refuses 2 "at least 61 nodes" wgen-nodes -s 1 --envs a:30,b:30,c
    refuses 2 "twice" wgen-nodes -s 1 --envs a,a
    refuses 2 "no count" wgen-nodes -s 1 --envs a:many
    refuses 2 "1 to 1024" wgen-nodes -s 1 --envs 40x40
    refuses 2 "a name" wgen-nodes -s 1 --envs a,,b
}

@test "--layout and --size shape the territories" {
    [ "$(wgen-nodes -s 1 | grep -c '^territory')" = 16 ]
    [ "$(wgen-nodes -s 1 --layout organic | grep -c '^territory')" -gt 200 ]
    wgen-nodes -s 1 --size 300x20 >wide
    grep -qx 'space plane 0 0 300 20' wide
    awk '$1 == "node" && $3 > 250 { found = 1 } END { exit !found }' wide
}

@test "a count that cannot fit is an error giving the most that can" {
    wgen-tiles -s 1 --size 64x64 >level
    for options in "" "--layout organic" "level"; do
        # shellcheck disable=SC2086 # a list of options
        set -- wgen-nodes -s 3 --spacing 9 $options --count
        refuses 1 "at most [0-9]+ nodes" "$@" 500
        most=$(sed 's/.*at most \([0-9]*\).*/\1/' refusal.err)
        "$@" "$most" | wgen-check --require "count=$most,spacing=9"
        refuses 1 "at most $most nodes" "$@" $((most + 1))
    done
}

@test "candidates go to the nearest that can be seen, with ties to the lower id" {
    world "5 10 10 a" "3 12 10 a" "4 8 10 a" "1 13 10 a" "2 7 10 a" "9 10 11 b" >five
    [ "$(wgen-nodes --nearest 1 --radius 0 five | links)" = "1-3 2-4 3-5" ]
    world "1 0 0 a" "2 10 0 a" "3 5 1 b" >three
    [ "$(wgen-nodes three | links)" = "" ]
    [ "$(wgen-nodes --radius 1.1 three | links)" = "" ]
    [ "$(wgen-nodes --radius 0.9 three | links)" = "1-2" ]
}

@test "sight stops at a barrier" {
    {
        world "1 1 1 a" "2 9 1 a" | sed '$d'
        echo "table territory env:str x:fix y:fix across:str"
        printf 'territory a %s -\n' "0 0" "2 0" "5 5" "8 0" "10 0" "10 9" "0 9"
        echo end
    } >bay
    [ "$(wgen-nodes bay | links)" = "" ]
    [ "$(grep -v territory bay | wgen-nodes - | links)" = "1-2" ]
}

@test "given nodes and links stay, and earlier candidates are replaced" {
    [ "$(world "1 0 0 a" "2 1 0 a" "3 9 0 b" -- "3 1" "2 1" | wgen-nodes - | links)" = "2-1 3-1" ]
    [ "$(overworld -s 2 --nearest 5 | wgen-nodes - | links)" = "$(wgen-nodes -s 2 | links)" ]
}

@test "options that cannot apply to given nodes get a warning" {
    world "1 0 0 a" "2 1 0 a" >two
    for option in --envs=3 --layout=organic --count=5 --spacing=2 --size=9x9; do
        wgen-nodes $option two 2>&1 >/dev/null | grep -e "${option%=*}.* no effect"
    done
}

@test "editing a node drops the promises that it may have broken, and only that does" {
    overworld -s 1 --envs forest,desert,swamp,mountains >good
    wgen-cat -b good | wgen-nodes - | wgen-prune | wgen-connect -t | grep -q promise.territories
    sed 's/^node 0 [^ ]* [^ ]*/node 0 77 77/' good >moved
    breaks territories moved
    wgen-prune moved 2>warnings | wgen-connect -q | wgen-check --require connected,uncrossed
    grep -q 'nodes have been edited by hand' warnings
}

@test "on a tile map nodes stand on floor" {
    for layout in square organic; do
        wgen-tiles --seeds 1..4 --size 64x64 | wgen-nodes --layout $layout - | wgen-prune |
            wgen-connect | wgen-check --require floor,count=48,environments
    done
}

@test "wgen-prune keeps the shorter link, and the lower ids in a tie" {
    [ "$(world "1 0 0 a" "2 9 9 a" "3 2 6 a" "4 6 2 a" -- "1 2" "3 4" | wgen-prune | links)" = 3-4 ]
    [ "$(world "1 0 0 a" "4 9 9 a" "2 0 9 a" "3 9 0 a" -- "2 3" "4 1" | wgen-prune | links)" = 4-1 ]
    [ "$(world "1 0 0 a" "2 3 1 a" "3 6 2 a" -- "1 3" "1 2" "2 1" | wgen-prune | links)" = 1-2 ]
    [ "$(world "1 0 0 a" "2 3 1.000001 a" "3 6 2 a" -- "1 3" | wgen-prune | links)" = 1-3 ]
}

@test "wgen-nodes spares wgen-prune its search only where no links cross" {
    for options in '--nearest 2' '--nearest 3' '--nearest 2 --radius 0' '--nearest 3 --radius 0'; do
        read -ra words <<<"$options"
        wgen-nodes --seeds 1..60 --count 300 --envs 1x1 "${words[@]}" >candidates
        grep -c checksum.links candidates >>proofs || true
        wgen-prune candidates | wgen-check -q
    done
    [ "$(head -n 1 proofs)" -gt 50 ]
    [ "$(tail -n 1 proofs)" -eq 0 ]
}

@test "arcs cross over the date line and the poles" {
    SPACE=sphere world "1 170 0 a" "2 -170 0 a" "3 179 -1 a" "4 179 1 a" "5 0 80 a" "6 180 80 a" \
        "7 90 85 a" "8 -90 85 a" -- "1 2" "3 4" "5 6" "7 8" >globe
    [ "$(wgen-prune globe | links)" = "3-4 7-8" ]
    wgen-prune globe | wgen-connect | wgen-check
    SPACE=sphere world "1 0 0 a" "2 180 0 a" >opposite
    wgen-connect opposite | wgen-check -q --require connected,uncrossed
    wgen-connect opposite | wgen-render --format ppm --width 100 >/dev/null
}

@test "each kind of thinning holds, and splits nothing" {
    wgen-nodes --seeds 1..10 --nearest 8 --radius 0 >web
    for limit in min-angle=55 max-degree=3 detour=3; do
        run -3 wgen-check --require $limit <(wgen-prune web)
        wgen-prune -q --"${limit%=*}" "${limit#*=}" web >thin
        wgen-check --require $limit thin
        [ "$(fact components <thin)" = "$(wgen-prune web | fact components)" ]
    done
}

@test "a limit that would split is reported" {
    world "1 5 5 a" "2 9 5 a" "3 9 6 a" "4 0 5 a" -- "1 2" "1 3" "1 4" >star
    wgen-prune --max-degree 2 --min-angle 30 star >kept 2>warnings
    [ "$(links <kept)" = "1-2 1-3 1-4" ]
    grep -q 'max-degree 2 cannot be met.* 1 node' warnings
    grep -qx 'waiver min-angle 1' kept
    wgen-check kept
}

@test "a repair goes round a wall that parts the nearest pair" {
    world "1 49 50 a" "2 51 50 a" "3 50 0 b" "4 50 90 b" "5 60 99 a" "6 40 99 a" -- "3 4" >wall
    [ "$(wgen-connect wall | links repair)" = "1-6 2-5 5-6" ]
}

@test "a repair keeps the angle and the clearance where it has a choice" {
    world "1 0 0 a" "2 10 0 a" "3 7 12 a" "4 7 1 a" "5 -9 12 a" -- "1 2" "1 5" "5 3" >fork
    [ "$(wgen-prune fork | wgen-connect | links repair)" = 2-4 ]
    [ "$(wgen-prune --min-angle 40 fork | wgen-connect | links repair)" = 3-4 ]
    world "1 0 0 a" "2 0 9 a" "3 10 0 a" "4 5 -1 b" -- "1 2" >graze
    [ "$(wgen-connect graze | links repair)" = 1-3 ]
    [ "$(wgen-nodes --nearest 0 --radius 2 graze | wgen-connect | links repair)" = 2-3 ]
}

@test "--gates gives each border its shortest links" {
    world "1 0 0 a" "2 0 10 a" "3 0 20 a" "4 7 0 b" "5 6 10 b" "6 5 20 b" >sides
    [ "$(wgen-connect --gates 1 sides | links gate)" = "3-6" ]
    [ "$(wgen-connect sides | links gate)" = "2-5 3-6" ]
    [ "$(wgen-connect --gates all sides | links gate)" = "1-4 1-5 2-5 2-6 3-6" ]
    [ "$(wgen-nodes --seeds 1..10 | wgen-prune | wgen-connect --gates 4 | fact gates | sort -u)" = 16 ]
}

@test "nearly every organic border has room for its two gates" {
    overworld --seeds 1..40 --layout organic |
        awk '$1 == "border" { all++; two += $4 == 2 } END { exit !(two > 0.9 * all) }'
}

@test "far clusters border each other, though a third is nearer to both" {
    awk 'BEGIN { print "x,y,env"; for (i = 0; i < 100; i++) { x = i % 10; y = int(i / 10)
        print x "," y ",a\n" 500 + x "," 700 + y ",b\n" 1000 + x "," y ",c" } }' |
        wgen-import points - | wgen-nodes - | wgen-prune | wgen-connect >three
    [ "$(grep -c '^border .* 2$' three)" = 3 ]
    wgen-check three
    awk '$1 == "node" { env[$2] = $5 } $1 == "border" && $2 $3 == "ac" { next }
        $1 != "link" || env[$2] env[$3] !~ /ac|ca/' three >edited
    breaks gates edited
}

@test "in a large world a lone stranded node still finds the one gap in its wall" {
    awk 'BEGIN { print "wgen 1\nseed 1\nspace plane -99 -99 198 198"
        print "table node id:u32 x:fix y:fix env:str\nnode 0 0 0 a"
        for (i = 1; i <= 9200; i++) {
            turn = 6.2832 * (i <= 200 ? i / 200 : (i - 200) / 9000)
            far = i <= 200 ? 10 : 80 + 9 * cos(turn)
            printf "node %d %.6f %.6f %s\n", i, far * cos(turn), far * sin(turn), i <= 200 ? "b" : "a"
        }
        print "table link a:u32 b:u32 kind:str"
        for (i = 1; i < 9200; i++) if (i != 200) print "link", i, i + 1, "local"
        print "end" }' | wgen-connect 2>warnings >ring
    [[ "$(links repair <ring)" == 0-2?? ]]
    [ ! -s warnings ]
}

@test "environments that interleave are named, and the world is still connected" {
    world "1 0 0 ash" "2 1 0 birch" "3 2 0 ash" "4 3 0 cedar" | wgen-connect >line 2>warnings
    grep -q 'not connected within.*: ash$' warnings
    wgen-check --require connected,uncrossed line
}

@test "thousands of points whose environments are mixed throughout are connected" {
    for envs in 2 40 300; do
        awk -v envs=$envs 'BEGIN { print "x,y,env"
            for (i = 1; i <= 3000; i++) print i * i % 3001 "," i * 1237 % 3001 ",e" i % envs }' |
            wgen-import points | wgen-nodes - | wgen-prune | wgen-connect -q |
            wgen-check -q --require connected,environments,gates,uncrossed
    done
}

@test "running wgen-prune or wgen-connect twice is the same as once" {
    wgen-nodes --seeds 1..5 --nearest 7 --radius 1 | wgen-prune -q --min-angle 70 --detour 2 >once
    wgen-prune -q --min-angle 70 --detour 2 once | cmp - once
    wgen-connect -q once >connected
    wgen-connect -q connected | cmp - connected
    [ "$(wgen-connect -q --gates 4 once | wgen-connect -q --gates 2 | links)" = "$(links <connected)" ]
}

@test "crossings and coincident nodes are refused, even after an edit" {
    world "1 0 0 a" "2 9 9 a" "3 2 6 a" "4 6 2 a" -- "1 2" "3 4" >crossed
    refuses 1 "link 1-2 crosses.*run wgen-prune" wgen-connect crossed
    wgen-prune crossed | sed 's/^end/link 1 2 local\nend/' >edited
    refuses 1 "link 1-2 crosses" wgen-connect edited
    world "7 1 1 a" "8 1 1 a" >twins
    for tool in wgen-nodes wgen-prune wgen-connect; do
        refuses 1 "nodes 7 and 8 are at the same place" $tool twins
    done
}

@test "wgen-info gives degrees, loops, dead ends and the diameter" {
    world "1 0 0 a" "2 5 0 a" "3 0 5 a" "4 9 0 a" "5 9 9 a" "6 50 50 a" -- "1 2" "2 3" "1 3" "2 4" "4 5" |
        wgen-info --json |
        jq -e '[.degrees, .loops, .dead_ends, .diameter, .components] == ["0:1 1:1 2:3 3:1", 1, 1, 3, 2]'
}

@test "each check fails on a world that breaks it" {
    broken() {
        sed "s/^space.*/&\nset promise.$1 ${2:-yes}/" >broken.wgen
        breaks "$1" broken.wgen
    }
    square=("1 0 0 a" "2 8 0 a" "3 8 8 a" "4 0 8 a")
    world "${square[@]}" | broken count 5
    world "${square[@]}" | broken spacing 8.000001
    world "${square[@]}" -- "1 3" "2 4" | broken uncrossed
    world "${square[@]}" -- "1 3" "3 1" | broken uncrossed
    world "${square[@]}" "5 4 4 a" -- "1 3" | broken uncrossed
    world "${square[@]}" -- "1 3" | sed 's/^space.*/&\nset radius 6/' | broken clearance
    world "${square[@]}" -- "1 2" "3 4" | broken connected
    world "${square[@]}" "5 4 4 b" -- "1 2" "2 5" "5 4" "3 4" | broken environments
    world "${square[@]}" -- "1 2" "1 3" | broken min-angle 46
    world "${square[@]}" -- "1 2" "1 3" "1 4" | broken max-degree 2
    world "${square[@]}" -- "1 2" "2 3" "3 4" "4 1" | broken detour 3
    world "${square[@]}" -- "1 2" "1 3" "2 3" |
        sed 's/^end/table waiver promise:str node:u32\nwaiver min-angle 1\nwaiver min-angle 3\nend/' |
        broken min-angle 46

    overworld -s 1 --envs forest,desert,swamp,mountains >good
    grep -v '^link .* gate' good >edited && breaks gates edited
    sed '/^border/s/2$/0/' edited >none && breaks gates none
    grep -v '^border forest' good >edited && breaks gates edited
    sed '/^node 0 /s/forest/desert/' good >edited && breaks territories edited
    sed 's/^territory forest 50 50/territory forest 70 70/' good >edited && breaks territories edited
    wgen-tiles -s 1 --size 64x64 | wgen-nodes - | sed 's/^node 0 [0-9]* [0-9]*/node 0 0 0/' >edited
    breaks floor edited
}
