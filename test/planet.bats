#!/usr/bin/env bats
# wgen-sphere and wgen-plates.
load common

setup_file() {
    export PLANET=$BATS_FILE_TMPDIR/planet.wgen PLATED=$BATS_FILE_TMPDIR/plated.wgen
    wgen-sphere -s 7 --size 128 -t -o "$PLANET" </dev/null
    wgen-plates -o "$PLATED" "$PLANET"
}

# layer NAME: that layer's cells from the text stream on stdin, one a line.
layer() {
    awk -v name="$1" '/^[a-z]/ { on = $1 == "layer" && $2 == name; next }
        on { for (i = 1; i <= NF; i++) print $i }'
}

outline() {
    layer height | awk '{ print ($1 > 0) }'
}

# painted SIZE LAYER TYPE EXPRESSION: a cube whose cells are an awk expression of x, y, z and face.
painted() {
    awk -v n="$1" -v name="$2" -v type="$3" '
        function tangent(k) { k = 1.5707963268 * ((k + 0.5) / n - 0.5); return sin(k) / cos(k) }
        BEGIN {
            print "wgen 1\nseed 1\nspace cube " n "\nlayer " name " " type
            for (face = 0; face < 6; face++) for (j = 0; j < n; j++) for (i = 0; i < n; i++) {
                u = tangent(i); v = tangent(j); w = 1 / sqrt(1 + u * u + v * v); u *= w; v *= w
                x = face == 0 ? w : face < 3 ? -u : face == 3 ? -w : v
                y = face == 1 ? w : face == 4 ? -w : face % 5 == 0 ? u : -v
                z = face < 2 ? v : face == 2 ? w : face < 5 ? -u : -w
                printf "%g%s", ('"$4"'), i + 1 < n ? " " : "\n"
            }
            print "end"
        }'
}

# promising PROMISE VALUE: adds a promise to the stream.
promising() {
    awk -v line="set promise.$1 $2" '{ print } $1 == "space" { print line }'
}

@test "the designer's numbers hold on every seed, with and without plates" {
    wgen-sphere --seeds 1..4 --size 128 --continents 6 | wgen-check -q --pass | wgen-plates |
        wgen-check --require land=29,continents=6,balance=4,ocean,sea-route=70,seams
}

@test "left to the seed, planets differ, and keep the promises that they pick" {
    wgen-sphere --seeds 1..6 --size 128 | wgen-check -q --pass --require ocean,sea-route |
        wgen-info --earth | awk '$1 == "largest_landmass" { small += $2 < 35; great += $2 > 50 }
            $1 == "deep_interior" { deep += $2 > 18 } $1 == "open_ocean" { wide += $2 > 33 }
            END { exit !(small && great && deep && wide) }'
    wgen-sphere -s 3 --size 128 --balance 3 | wgen-check --require continents=6,balance=3
    wgen-sphere -s 5 --size 128 --regions 4 --warp 0 --stop-after continents >few.wgen
}

@test "they hold for other numbers" {
    wgen-sphere -s 1 --size 131 --continents 1 --land 50 |
        wgen-check --require land=50,continents=1,ocean,sea-route
    wgen-sphere -s 2 --size 128 --continents 30 --land 12 --island-density 300 | wgen-plates |
        wgen-check --require land=12,continents=30,balance=4,ocean,sea-route
    wgen-sphere -s 3 --size 128 --continents 4 --land 80 --balance 1.3 |
        wgen-check --require land=80,continents=4,balance=1.3,ocean
}

@test "a layout that finer detail would spoil stays, with other detail" {
    for size in 128 384; do
        wgen-sphere -s 10 --size $size --land 15 --continents 20 --balance 10 --warp 180 \
            --island-density 300 --stop-after coast | wgen-check --pass | wgen-cat -t | grep ^craton >"at$size"
    done
    cmp at128 at384
}

@test "a tiny planet promises only what holds" {
    for size in 1 2 9; do
        wgen-sphere -s 1 --size $size | wgen-plates | wgen-check
    done
}

@test "continents are numbered by size, and only on land" {
    paste <(layer height <"$PLANET") <(layer continent <"$PLANET") | awk -v n="$(fact continents <"$PLANET")" '
        $2 && $1 <= 0 { exit 1 } { cells[$2]++ }
        END { if (cells[n + 1] || !cells[n] || cells[1] <= cells[n]) exit 1 }'
}

@test "no warp gives plain shapes, and more islands give more" {
    [ "$(wgen-sphere -s 7 --size 128 --continents 6 --regions 21 --warp 0 | fact landmasses)" -eq 6 ]
    usual=$(fact landmasses <"$PLANET")
    [ "$(wgen-sphere -s 7 --size 128 --island-density 0 | fact landmasses)" -lt "$usual" ]
    [ "$(wgen-sphere -s 7 --size 128 --island-density 400 | fact landmasses)" -gt "$usual" ]
}

@test "relief and radius leave the outline alone" {
    wgen-sphere -s 7 --size 128 -t --relief 50 --radius-km 3000 >low.wgen
    grep -qx 'set radius-km 3000' low.wgen
    cmp <(outline <low.wgen) <(outline <"$PLANET")
    [ $(($(fact highest_m <"$PLANET") / 2 - $(fact highest_m <low.wgen))) -ge -1 ]
}

@test "each step can be seen" {
    for step in regions continents warp coast; do
        wgen-sphere -s 7 --size 128 -t --stop-after $step -o $step.wgen
    done
    [ "$(layer region <regions.wgen | sort -u | wc -l)" -ge 300 ]
    [ "$(fact landmasses <regions.wgen)" -eq 0 ]
    [ "$(layer continent <continents.wgen | sort -u | wc -l)" -eq $(($(fact continents <"$PLANET") + 1)) ]
    cmp <(layer region <regions.wgen) <(layer region <continents.wgen)
    run ! cmp -s <(layer region <regions.wgen) <(layer region <warp.wgen)
    cmp <(outline <coast.wgen) <(outline <"$PLANET")
}

@test "a painted outline is kept, cell for cell" {
    painted 40 mask u8 'x > 0.6 ? 128 : z < -0.8 ? 255 : y > 0 ? 127 : 0' >mask.wgen
    wgen-sphere mask.wgen >raised.wgen
    cmp <(layer mask <mask.wgen | awk '{ print ($1 >= 128) }') <(outline <raised.wgen)
    [ "$(fact highest_m <raised.wgen)" -gt 1000 ]
    run ! grep -q '^layer mask' raised.wgen
    wgen-plates raised.wgen | wgen-check --require seams
}

@test "all land and all sea get relief too" {
    for value in 0 255; do
        painted 6 mask u8 $value | wgen-sphere - | wgen-plates | wgen-check
    done
}

@test "new heights drop the plates and keep the coast" {
    wgen-sphere -s 8 "$PLATED" >again.wgen
    run ! grep -q '^layer plate\|^table plate' again.wgen
    cmp <(outline <again.wgen) <(outline <"$PLATED")
}

@test "losing a climate gets a warning" {
    wgen-sphere -s 1 --size 8 | wgen-climate | wgen-plates 2>&1 >/dev/null | grep 'run wgen-climate again'
}

@test "plates drown no land, cut trenches, and are listed" {
    paste <(outline <"$PLANET") <(outline <"$PLATED") | awk '$1 && !$2 { exit 1 }'
    [ "$(fact lowest_m <"$PLATED")" -lt -6500 ]
    [ "$(grep -c '^plate ' "$PLATED")" -eq 18 ]
    [ "$(wgen-plates --plates 5 "$PLANET" | layer plate | sort -u | wc -l)" -eq 5 ]
}

@test "activity, hotspots and relief do as they say" {
    wgen-plates --activity 0 --hotspots 0 -b "$PLANET" >calm.wgen
    [ "$(fact highest_m <calm.wgen)" -lt 4000 ]
    [ "$(fact lowest_m <calm.wgen)" -gt -6800 ]
    [ "$(wgen-plates --activity 0 --hotspots 99 -b "$PLANET" | fact landmasses)" -gt \
        "$(fact landmasses <calm.wgen)" ]
    [ "$(wgen-plates --relief 200 -b "$PLANET" | fact highest_m)" -gt 10000 ]
}

@test "plates on plates still keep the promises" {
    wgen-plates -s 1 -b --hotspots 200 "$PLATED" | wgen-plates -s 2 --hotspots 200 | wgen-check
}

@test "a default planet passes for Earth" {
    [ "$(wgen-sphere -s 7 --size 256 | wgen-plates | wgen-climate | wgen-rivers |
        fact earth_ranges_met --earth)" -eq 8 ]
}

@test "the Earth figures measure what they say" {
    painted 64 height f32 'z > 0.75 ? 2500 : z > 0 ? 100 : z > -0.5 ? -100 : -4000' |
        wgen-info --earth >figures
    awk '{ figure[$1] = $2 } END { exit !(figure["islands"] == 0 &&
        (figure["land_above_2000m"] - 25) ^ 2 < 2 && (figure["sea_over_3000m"] - 50) ^ 2 < 2 &&
        (figure["coast_dimension"] - 1) ^ 2 < 0.01) }' figures
    grep -q '^islands .*Earth 143.*outside' figures
}

@test "what cannot be done is refused" {
    refuses 2 'raise --regions' wgen-sphere -s 1 --regions 3 --continents 4
    refuses 2 'leave out --land' wgen-sphere --land 40 "$PLANET"
    refuses 1 'seed 1.*layouts' wgen-sphere -s 1 --size 8 --land 90 --continents 100 --warp 0
    painted 2 other u8 0 >bare.wgen
    refuses 1 'wgen-sphere first' wgen-plates bare.wgen
    refuses 1 'wgen-import mask first' wgen-sphere bare.wgen
}

@test "the checks see land, continents and balance broken" {
    painted 24 height f32 'x > 0.5 || x < -0.8 ? 1 : -1' >two.wgen
    wgen-check --require continents=2,balance=3,ocean,sea-route two.wgen
    for promise in 'land 30' 'continents 3' 'balance 2'; do
        promising "${promise% *}" "${promise#* }" <two.wgen >broken.wgen
        breaks "${promise% *}" broken.wgen
    done
}

@test "the checks see a landlocked continent, and a barred route" {
    painted 24 height f32 'z > 0.85 || (z > 0.3 && z < 0.7) ? 1 : -1' | promising ocean yes >ring.wgen
    breaks ocean ring.wgen
    painted 24 height f32 'x > 0.2 && y * y < 0.01 ? 1 : -1' | promising sea-route 70 >wall.wgen
    breaks sea-route wall.wgen
    sed '/^set/d' wall.wgen | wgen-check --require sea-route=88
}

@test "the seams check sees a face out of step, in any layer" {
    painted 32 rain f32 '100 * (x + z * z)' | wgen-check --require seams
    painted 32 rain f32 '100 * (x + z * z) + (face == 4) * 30' | promising seams yes >step.wgen
    breaks seams step.wgen
    painted 32 kind u8 'face == 2' | promising seams yes >class.wgen
    breaks seams class.wgen
    # Here a contour of whole degrees happens to follow part of an edge.
    wgen-sphere -s 174 --size 160 | wgen-plates | wgen-climate | wgen-check --require seams
}
