#!/usr/bin/env bats
# wgen-crop's chunks and patches, their checker, and their export.
load common
load geography

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-sphere -s 3 --size 64 | wgen-plates | wgen-climate | wgen-rivers | wgen-nodes --count 60 - |
        wgen-prune | wgen-connect -b >planet
    PEAK=$(greatest planet height)
    export PEAK
}

PLANET=$BATS_FILE_TMPDIR/planet

@test "chunks share their edges and keep their drainage, at any zoom" {
    for window in "--at $PEAK --span 0.016" "--at $PEAK --span 2" "--at $PEAK --span 40" '--span 3' \
        '--span 1500' '--node 2 --span 9' '--at 45,35.264 --span 300' '--at 0,90 --span 50'; do
        # shellcheck disable=SC2086 # several words
        wgen-crop $window --size 33 --chunk -1..0,0..1 "$PLANET" | wgen-check >report
        [ "$(grep -c 'edges.*[12] shared' report)" -eq 3 ]
    done
}

@test "the ground does not depend on the window: nine chunks are one larger, so there is no crease" {
    layers=(height flow lake river cover biome temperature)
    cells <(wgen-crop --at "$PEAK" --span 24 --size 97 --chunk 0,0 "$PLANET") "${layers[@]}" >whole
    [ "$(awk '$2 > 0' whole | wc -l)" -gt 50 ]
    for chunk in -1,-1 0,0 1,0; do
        awk -v x="${chunk%,*}" -v y="${chunk#*,}" '{ i = (NR - 1) % 97 - 32 * (x + 1); j = int((NR - 1) / 97) - 32 * (y + 1) }
            i >= 0 && i <= 32 && j >= 0 && j <= 32' whole >wanted
        cells <(wgen-crop --at "$PEAK" --span 8 --size 33 --chunk "$chunk" "$PLANET") "${layers[@]}" |
            paste - wanted | awk '($1 - $8) ^ 2 > 0.25 || $2 != $9 { wrong++ }
                END { exit wrong || NR != 1089 }'
    done
}

@test "a chunk lies so many spans east and south, and is the same alone as in a range" {
    wgen-crop --at 0,0 --span 111.195 --size 5 --chunk 1..2,1 -t -o 'at{x}_{y}' "$PLANET"
    holds "$(awk '$2 == "crop-lon" { print ($3 - 2) ^ 2 } $2 == "crop-lat" { print "+", ($3 + 1) ^ 2 }' at2_1 | xargs) < 1e-5"
    wgen-crop --at 0,0 --span 111.195 --size 5 --chunk 2,1 -t "$PLANET" | cmp - at2_1
}

@test "a range, which grows its coarse streams once, gives the chunks that come alone" {
    for window in "--at $PEAK --span 2" "--at $PEAK --span 30" '--span 8' '--node 2 --span 9'; do
        # shellcheck disable=SC2086 # several words
        wgen-crop $window --size 65 --chunk -1..2,0..1 -o 'at{x}_{y}' "$PLANET"
        for chunk in -1,0 1,0 2,1; do
            # shellcheck disable=SC2086 # several words
            wgen-crop $window --size 65 --chunk "$chunk" -b "$PLANET" | cmp - "at${chunk/,/_}"
        done
    done
}

@test "patches meet across every edge of the cube" {
    for face in 0 1 2 3 4 5; do
        wgen-crop --patch "$face/1/0..1/0..1" --size 33 "$PLANET"
    done | wgen-check >report
    [ "$(awk '$2 == "edges:" { sum += $3 } END { print sum }' report)" -eq 48 ]
    # And close up, round a corner.
    for patch in 0/9/511/511 1/9/0/511 2/9/0/0; do
        wgen-crop --patch "$patch" --size 65 "$PLANET"
    done | wgen-check >report
    [ "$(awk '$2 == "edges:" { sum += $3 } END { print sum }' report)" -eq 3 ]
}

@test "a coarser grid is the finer one smoothed, to within a step between its cells" {
    for size in 33 65; do
        cells <(wgen-crop --at "$PEAK" --span 6 --size "$size" --chunk 0,0 "$PLANET") height >"by$size"
    done
    awk 'NR == FNR { fine[NR - 1] = $1; next }
        { x = (FNR - 1) % 33; y = int((FNR - 1) / 33); c = 130 * y + 2 * x }
        x % 32 && y % 32 {
            smooth = (4 * fine[c] + fine[c - 1] + fine[c + 1] + fine[c - 65] + fine[c + 65]) / 8
            off += ($1 - smooth) ^ 2; steps += ($1 - last) ^ 2 }
        { last = $1 } END { print off, steps; exit !(off < steps / 2) }' by65 by33
}

@test "the checker sees an edge that differs, in any layer but drain" {
    wgen-crop --at "$PEAK" --span 5 --size 9 --chunk 0..1,0 -o 'chunk{x}' "$PLANET"
    for layer in height cover rain; do
        cat chunk0 <(alter chunk1 "$layer" 36 1) >pair
        breaks edges pair
    done
    cat chunk0 <(alter chunk1 rain 37 1) | wgen-check -q
    run -3 wgen-check --require edges "$PLANET"
}

@test "each tree and rock is in just one chunk, and a closer look keeps it" {
    things() { awk '$1 == "scatter" { print $5, $6, $7 }' | sort; }
    wgen-crop --node 5 --span 3 --size 97 --chunk 1,0 -t "$PLANET" | things >whole
    wgen-crop --node 5 --span 1 --size 33 --chunk 2..4,-1..1 -t "$PLANET" | things >parts
    [ "$(wc -l <whole)" -gt 20 ]
    cmp whole parts
    wgen-crop --node 5 --span 3 --size 193 --chunk 1,0 -t "$PLANET" | things >closer
    holds "$(comm -12 whole closer | wc -l) > 0.7 * $(wc -l <whole) && $(wc -l <closer) > 2 * $(wc -l <whole)"
}

@test "exports of a range share one scale, and are named for Unreal" {
    wgen-crop --at "$PEAK" --span 8 --size 9 --chunk -1..0,4..5 "$PLANET" >range
    wgen-export raw16 -o 'land_x{x}_y{y}.r16' range 2>advice
    [ "$(wc -l <advice)" -eq 1 ]
    cmp <(tail -c 18 land_x-1_y4.r16) <(head -c 18 land_x-1_y5.r16)
    wgen-export png16 --for unreal -o tile.png range
    [ "$(echo tile*)" = 'tile_x0_y0.png tile_x0_y1.png tile_x1_y0.png tile_x1_y1.png' ]
}

@test "every chunk of a range gets every mask, with the tile last in its name" {
    wgen-crop --span 60 --size 9 --chunk -2..2,0 "$PLANET" >range
    wgen-export png16 --layer cover -o paint.png range
    masks=(paint-*_x0_y0.png)
    all=(paint-*)
    [ "${#masks[@]}" -gt 2 ]
    [ "${#all[@]}" -eq $((5 * ${#masks[@]})) ]
}

@test "bad chunks and patches are refused" {
    for chunk in 1 1,2,3 2..1,0 a,b 0.5,0; do
        refuses 2 'chunk takes X,Y' wgen-crop --chunk "$chunk" "$PLANET"
    done
    refuses 2 'face from 0 to 5' wgen-crop --patch 6/0/0/0 "$PLANET"
    refuses 2 'from 0 to 3' wgen-crop --patch 0/2/4/0 "$PLANET"
    refuses 2 'square' wgen-crop --patch 0/0/0/0 --size 9x5 "$PLANET"
    refuses 2 '2 or more' wgen-crop --chunk 0,0 --size 1 "$PLANET"
    refuses 2 'not both' wgen-crop --patch 0/0/0/0 --span 5 "$PLANET"
    refuses 1 'use --patch' wgen-crop --chunk 30,0 "$PLANET"
    refuses 1 'lower the level' wgen-crop --patch 0/24/0/0 "$PLANET"
    refuses 1 'no chunk or patch' wgen-crop --size 4 -o 'at{x}' "$PLANET"
}
