#!/usr/bin/env bats
# Places and routes on a planet.
# shellcheck disable=SC2016 # the single quotes hold awk
load common
load table

setup_file() {
    wgen-sphere -s 1 --size 64 >"$BATS_FILE_TMPDIR/bare"
    wgen-nodes --count 80 "$BATS_FILE_TMPDIR/bare" | wgen-prune | wgen-connect -t >"$BATS_FILE_TMPDIR/settled"
}

settle() {
    wgen-nodes "$@" - | wgen-prune | wgen-connect -q
}

# A layer for a cube of 8, which an awk expression gives from the face f, column i and row j.
layer() {
    awk 'BEGIN { print "layer '"$1"' f32"
        for (f = 0; f < 6; f++) for (j = 0; j < 8; j++) for (i = 0; i < 8; i++)
            printf "%d%s", '"$2"', i < 7 ? " " : "\n" }'
}

# planet HEIGHT [LAKE]
planet() {
    printf 'wgen 1\nseed 1\nspace cube 8\n'
    layer height "$1"
    [ -z "${2-}" ] || layer lake "$2"
    echo end
}

@test "places, routes and a way round the world hold over seeds" {
    wgen-sphere --seeds 1..6 --size 48 | settle --count 60 |
        wgen-check -q --require places,routes,round-trip,connected,journey
    wgen-sphere -s 2 --size 48 --continents 1 --land 45 | settle --count 40 |
        wgen-check -q --require places,routes,round-trip
}

@test "biomes are the climate's, and places shun its ice" {
    wgen-climate "$BATS_FILE_TMPDIR/bare" | wgen-rivers | settle --count 100 | wgen-cat -t >world
    wgen-check -q world
    column biome name <world | sort -u >known
    column node biome <world | sort -u >used
    [ "$(comm -13 known used)" = "" ]
    [ "$(wc -l <used)" -ge 4 ]
    run ! grep -qx ice used
}

# How many cells of a crop in the text form are land.
land_cells() {
    awk '$1 == "layer" { on = $2 == "height"; next } $1 == "end" { on = 0 }
        on { for (i = 1; i <= NF; i++) land += $i > 0 } END { print land }'
}

@test "ports have both land and sea within ten kilometres" {
    wgen-sphere -s 3 --size 192 | wgen-nodes --count 60 - >world
    wgen-cat -t world | each node '$c["port"] { print $c["x"] "," $c["y"] }' | head -10 >ports
    while read -r at; do
        wgen-crop --at "$at" --span 10 --size 8 --roughness 0 -t world | land_cells
    done <ports >land
    [ "$(grep -cvxE '0|64' land)" -ge 9 ]
}

@test "in a close crop a port stands on the shore, with land and sea around it" {
    wgen-sphere -s 3 --size 192 | wgen-nodes --count 60 - >world
    for id in $(wgen-cat -t world | each node '$c["port"] { print $c["id"] }' | head -10); do
        wgen-crop --node "$id" --span 3 --size 8 -t world >crop
        grep -q "^node $id 4 4 " crop
        land_cells <crop
    done >land
    [ "$(grep -cvxE '0|64' land)" -eq 10 ]
}

@test "a new climate gives the places new biomes" {
    wgen-climate --warmth -60 "$BATS_FILE_TMPDIR/settled" >world
    wgen-check -q --require places world
    [ "$(column node biome <world | sort -u)" = ice ]
}

@test "a few places, or as many as there is land for" {
    for count in 1 2 3; do
        settle --count $count <"$BATS_FILE_TMPDIR/bare" | wgen-check -q --require places,routes
    done
    planet '(f == 0 ? 100 : -100)' >square
    refuses 1 'at most 64' wgen-nodes --count 65 square
    settle --count 64 <square | wgen-check -q
}

@test "--spacing is kept, and the count that a refusal gives can be had" {
    refuses 1 'at most [0-9]+ do' wgen-nodes --count 500 --spacing 2000 "$BATS_FILE_TMPDIR/bare"
    most=$(grep -Eo 'at most [0-9]+' refusal.err | grep -Eo '[0-9]+')
    wgen-nodes --count "$most" --spacing 2000 "$BATS_FILE_TMPDIR/bare" | wgen-check -q
}

@test "a planet needs land, but not sea" {
    planet -100 >sea
    refuses 1 'no land' wgen-nodes sea
    planet 100 | settle --count 30 | wgen-check -q --require places,routes,connected
}

@test "a road goes through the pass" {
    planet '(f != 0 ? -100 : i == 4 && j != 3 ? 30000 : 10)' >ridge
    printf 'lon,lat\n-28,15\n28,15\n' >points.csv
    wgen-import points --onto ridge points.csv | settle | wgen-cat -t >world
    wgen-check -q world
    [ "$(each route '$c["y"] < 0' <world | wc -l)" -gt 0 ]
}

@test "imported places may lie inland or at sea, and keep their regions" {
    planet '(f == 0 || f == 3 ? 100 : -100)' >two
    printf 'lon,lat,env\n0,0,a\n10,10,b\n47,0,a\n90,0,a\n180,0,a\n' >points.csv
    wgen-import points --onto two points.csv | wgen-nodes -t - 2>warnings >world
    grep -q '2 of the nodes lie in the water, first node 2' warnings
    [ "$(column node region <world | xargs)" = "a b a a a" ]
    [ "$(column node env <world | uniq -c | awk '{ print $1 }' | xargs)" = "3 1 1" ]
    [ "$(column node port <world | xargs)" = "0 0 1 1 1" ]
    wgen-prune world | wgen-connect -q | wgen-check -q --require routes,connected
}

@test "--gates all adds lanes, and running twice is the same as once" {
    world=$BATS_FILE_TMPDIR/settled
    wgen-connect "$world" | cmp - "$world"
    [ "$(wgen-connect --gates all "$world" | column link kind | grep -c sea)" -gt \
        "$(column link kind <"$world" | grep -c sea)" ]
}

@test "wgen-check finds spoilt places and routes" {
    spoil() { edit "$2" "$3" <"$BATS_FILE_TMPDIR/settled" >spoilt && breaks "$1" spoilt; }
    spoil places node '$2 == 0 { $c["port"] = 1 - $c["port"] }'
    spoil places node '$2 == 1 { $c["env"] = "elsewhere" }'
    spoil routes route '$c["step"] == 1 && !done++ { $c["x"] = $c["x"] > 0 ? -90 : 90 }'
    grep -q 'enters the water' verdict.out
    spoil routes link '$c["kind"] == "sea" && !done++ { $c["kind"] = "local" }'
    spoil routes route 'first == "" { first = $2 " " $3 } $2 " " $3 == first { next }'
    spoil round-trip route '$c["step"] > 0 && $c["x"] ^ 2 > 150 ^ 2 { $c["x"] = 0 }'
}

@test "roads go round lakes and ice, and only a ferry crosses a lake" {
    for seed in 3 4; do
        wgen-sphere -s "$seed" --size 96 | wgen-plates | wgen-climate | wgen-rivers --lakes 400 |
            settle --count 300 | wgen-check -q --require roads,routes
    done
    # A lake runs right across the only land, so there is no way round it.
    planet '(f == 0 ? 100 : -100)' '(f == 0 && i == 4 ? 5 : 0)' >across
    printf 'lon,lat\n-20,0\n20,0\n' >points.csv
    wgen-import points --onto across points.csv | wgen-nodes -qt --nearest 0 - |
        sed '/^table link/a link 0 1 trail' | wgen-connect -qt >world
    [ "$(each link '$2 == 0 && $3 == 1 { print $c["kind"] }' <world)" = ferry ]
    wgen-check -q world
    edit link '{ $c["kind"] = "local" }' <world >spoilt
    breaks roads spoilt
}

@test "a road goes round the polar ice, and one that strays onto it is found" {
    planet '(f == 0 || f == 2 ? -100 : 100)' | wgen-climate --warmth -5 >polar
    printf 'lon,lat\n-90,50\n90,50\n' >points.csv
    wgen-import points --onto polar points.csv | settle | wgen-cat -t >world
    wgen-check -q --require roads world
    [ "$(column route y <world | sort -n | tail -1 | cut -d. -f1)" -lt 75 ]
    edit route '$c["step"] == 2 { $c["y"] = 89 }' <world >spoilt
    breaks roads spoilt
}

@test "a painted island gets towns, ports and roads" {
    wgen-sphere -s 2 --size 64 | wgen-export png16 -q -o island.png
    wgen-import heightmap --flat island.png | wgen-climate --span 2000 --latitude 40 | wgen-rivers |
        settle --count 40 | wgen-cat -t >world
    wgen-check -q --require count=40,places=land,routes,roads,connected,journey world
    [ "$(column node port <world | grep -c 1)" -gt 3 ]
    [ "$(column route step <world | wc -l)" -gt 200 ]
}
