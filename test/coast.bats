#!/usr/bin/env bats
# wgen-coast.
load common
load tilemap

setup_file() {
    export BAY=$BATS_FILE_TMPDIR/bay.wgen
    bay | wgen-import ascii --blocked X --zone Xz --travel swim >"$BAY"
}

land() {
    wgen-coast "$@" "$BAY" | rows tile | tr -d 'W~\n' | wc -c
}

@test "all passable tiles form one region, on every seed and under every travel" {
    for travel in walk wade swim; do
        for seed in 1 2 3 4 5 6; do wgen-coast -s "$seed" --travel "$travel" "$BAY"; done |
            wgen-check -q --require reachable,shallows=3
    done
}

@test "the shipped kits keep their promises through it" {
    for kit in shore crypt cavern wilds reef; do
        wgen-tiles --kit "$kit" --seeds 1..3 >level.wgen
        for travel in walk wade swim; do
            wgen-coast --travel "$travel" level.wgen | wgen-check -q
        done
    done
}

@test "a zone is padded with land, and its own tiles never change" {
    wgen-coast --islands 0 --travel walk "$BAY" >out.wgen
    [ "$(rows tile out.wgen | sed -n 21,27p | cut -c 51-59)" = \
        "$(rows tile "$BAY" | sed -n 21,27p | cut -c 51-59)" ]
    [ "$(rows zone out.wgen)" = "$(rows zone "$BAY")" ]
    [ "$(rows tile out.wgen | sed -n 20,28p | cut -c 50-60 | grep -c '[W~]')" -eq 0 ]
}

@test "islands grow from points beyond --offshore" {
    wgen-coast --islands 4 --offshore 20 "$BAY" >out.wgen
    [ "$(grep -c '^island ' out.wgen)" -eq 4 ]
    rows tile "$BAY" >before
    rows tile out.wgen >after
    awk 'FILENAME == "before" { old[FNR - 1] = $0 } FILENAME == "after" { new[FNR - 1] = $0 }
        $1 == "island" { if (substr(new[$3], $2 + 1, 1) ~ /[W~]/) exit 1
            for (y = 0; y < 60; y++) for (x = 0; x < 90; x++)
                if (substr(old[y], x + 1, 1) != "W" && (x - $2) ^ 2 + (y - $3) ^ 2 <= 400) exit 1 }
        ' before after out.wgen
    [ "$(wgen-coast --offshore 500 "$BAY" | grep -c '^island ')" -eq 0 ]
}

@test "there are no more points than tiles offshore, and no two alike" {
    printf '.WWWWW\n' | wgen-import ascii | wgen-coast --offshore 2 --pad 0 >out.wgen
    [ "$(grep '^island ' out.wgen | sort | tr '\n' ,)" = "island 3 0,island 4 0,island 5 0," ]
}

@test "--pad, --islands, --warp, --blocked and --shallows do what they say" {
    [ "$(land --pad 0)" -eq "$(rows tile "$BAY" | tr -d 'W\n' | wc -c)" ]
    [ "$(land --pad 3)" -lt "$(land --pad 7)" ]
    [ "$(land --islands 0)" -lt "$(land --islands 3)" ]
    # A disc of radius 3 without its rim holds 25 tiles.
    [ $(($(land --pad 3 --warp 0 --islands 1) - $(land --pad 3 --warp 0 --islands 0))) -eq 25 ]
    [ "$(wgen-coast --blocked 0 --stop-after fill "$BAY" | fact blocked_tiles)" -eq \
        "$(fact blocked_tiles "$BAY")" ]
    [ "$(wgen-coast --blocked 20 "$BAY" | fact blocked_tiles)" -lt \
        "$(wgen-coast --blocked 60 "$BAY" | fact blocked_tiles)" ]
    [ "$(printf '.WWW~~\n' | wgen-import ascii | wgen-coast --shallows 2 | rows tile)" = '.~~WWW' ]
}

@test "--stop-after gives six different states, by number or by name" {
    step=0
    for name in points distance land fill depth join; do
        step=$((step + 1))
        wgen-coast --travel walk --stop-after "$name" "$BAY" >"$step.wgen"
        wgen-coast --travel walk --stop-after "$step" "$BAY" | cmp - "$step.wgen"
        wgen-check -q "$step.wgen"
        wgen-info --hash "$step.wgen" >>hashes
    done
    [ "$(sort -u hashes | wc -l)" -eq 6 ]
    [ "$(rows coast-distance 1.wgen | head -n 1 | cut -d ' ' -f 15-16)" = "0 1" ]
    [ "$(wgen-coast 2.wgen | grep -c coast-distance)" -eq 0 ]
}

@test "walk lays bridges, wade sandbars, and swim neither" {
    printf '%s\n' '.WWWWWW.' | wgen-import ascii >strait.wgen
    [ "$(wgen-coast --shallows 1 --travel walk strait.wgen | rows tile)" = '.======.' ]
    [ "$(wgen-coast --shallows 1 --travel wade strait.wgen | rows tile)" = '.~;;;;~.' ]
    [ "$(wgen-coast --shallows 1 --travel swim strait.wgen | rows tile)" = '.~WWWW~.' ]
}

@test "without water it only joins, at the thinnest place, and twice is once" {
    printf '%s\n' '#########' '#..###..#' '#...#...#' '#..###..#' '#########' |
        wgen-import ascii | wgen-coast >out.wgen
    [ "$(rows tile out.wgen | tr '\n' ' ')" = '######### #..###..# #.......# #..###..# ######### ' ]
    [ "$(grep -c '^legend ' out.wgen)" -eq 2 ]
    [ "$(wgen-coast out.wgen | wgen-info --hash)" = "$(wgen-info --hash out.wgen)" ]
}

@test "a built passage has the width and the tile that the level asks for" {
    printf '%s\n' '###########' '###########' '#.#######.#' '###########' '###########' |
        wgen-import ascii |
        awk '1; $1 == "space" { print "set passage built\nset passage-width 3\nset tile.passage road" }' |
        wgen-coast >out.wgen
    [ "$(fact floor_tiles out.wgen)" -eq 23 ]
    grep -q '^legend . road floor' out.wgen
}

@test "a pocket that a zone seals is an error that gives its position" {
    printf '%s\n' '......' '.###..' '.#.#..' '.###..' | wgen-import ascii --zone '#' >sealed.wgen
    refuses 1 'seals the pocket at 2,2' wgen-coast sealed.wgen
}

@test "a dock keeps its sea, and no land covers a mark" {
    awk 'BEGIN { for (y = 0; y < 15; y++) print y == 7 ? "zzzzDDDDWWWWWWWW" : "zzzzWWWWWWWWWWWW" }' |
        wgen-import ascii --floor D --zone zD --travel swim |
        sed 's/^legend D floor/legend D dock/' |
        awk '$1 == "end" { print "table mark x:i32 y:i32 slot:str what:str\nmark 5 0 loot pearl" } 1' |
        wgen-coast --pad 20 --islands 0 | rows tile >tiles
    sed -n 8p tiles | grep -q '^zzzzDDDD[W~]*$'
    [ "$(sed -n '1p;7p;9p' tiles | cut -c 6 | tr -d '\n')" = '~~~' ]
}

@test "padding dams no stream" {
    printf '%s\n' .zz.~W~.. .zz.~W~.. .zz.~W~.. | wgen-import ascii --zone z >river.wgen
    [ "$(wgen-coast --warp 0 river.wgen | fact tile_landmasses)" -eq 1 ]
    [ "$(sed 's/^legend ~ shallows/legend ~ ford/' river.wgen | wgen-coast --travel wade |
        fact tile_landmasses)" -eq 2 ]
}

@test "new tiles take free glyphs, and leave the level's own alone" {
    sed 's/^legend T tree blocked/legend T totem blocked/' "$BAY" | wgen-coast >out.wgen
    grep -q '^legend T totem blocked' out.wgen
    grep -q '^legend [^T] tree blocked' out.wgen
}

@test "the smallest and the emptiest maps pass" {
    for map in . '#' W '~' 'W\nW' '.W.' '#.#.#' '.\n#\n.'; do
        for travel in walk wade swim; do
            printf '%b\n' "$map" | wgen-import ascii | wgen-coast --travel "$travel"
        done | wgen-check -q
    done
}

@test "one-tile pockets are joined, with the same bytes on any threads and vectors" {
    awk -v kind=pockets -v n=600000 -f "$ROOT/test/bench/awkward.awk" | tr '#' W |
        wgen-import ascii -b >pockets.wgen
    wgen-coast -j 1 pockets.wgen >one.wgen
    WGEN_SIMD=none wgen-coast -j 3 pockets.wgen | cmp - one.wgen
    wgen-check -q one.wgen
}

@test "wrong settings and wrong worlds are refused" {
    awk '1; $1 == "space" { print "set passage winding" }' "$BAY" >odd.wgen
    refuses 1 'worn or built' wgen-coast odd.wgen
    wgen-sphere -s 1 --size 16 >planet.wgen
    refuses 1 'wgen-tiles' wgen-coast planet.wgen
    refuses 2 'stop-after' wgen-coast --stop-after 7 "$BAY"
}

@test "wgen-check finds a pocket, and deep water at the shore" {
    printf '%s\n' '.#.WWWWW' | wgen-import ascii | wgen-coast >good.wgen
    sed 's/^\.\.\.~/.#.~/' good.wgen >pocket.wgen
    breaks reachable pocket.wgen
    grep -q '0,0 to 2,0' verdict.out
    sed 's/^\.\.\.~~/...~W/' good.wgen >deep.wgen
    breaks shallows deep.wgen
    [ "$(fact passable_regions pocket.wgen)" -eq 2 ]
}

@test "bridges cross water, and islands hold something worth the trip" {
    wgen-tiles --seeds 1..20 --kit shore | wgen-coast >levels
    wgen-check -q --require bridges levels
    # Points that lie close make one island, with one prize.
    awk '$1 == "wgen" {n = 0} $1 == "mark" && $4 == "treasure" {x[++n] = $2; y[n] = $3}
        $1 == "island" {islands++; for (i = 1; i <= n; i++)
            if ((x[i] - $2) ^ 2 + (y[i] - $3) ^ 2 < 81) {paid++; break}}
        END {exit islands < 100 || paid < 0.95 * islands}' levels
    sed 's/^set tile.bridge .*/set tile.bridge path/' levels >broken
    breaks bridges broken
}

@test "wgen-connect keeps a level's promises when the way of travel changes" {
    wgen-tiles --seeds 1..40 --kit shore >bare
    wgen-coast bare | cat bare - >levels
    for travel in walk wade; do
        wgen-connect --travel "$travel" levels | wgen-check -q
    done
}

@test "a walker's new bridges leave the old ones their water, and dam no river" {
    for seed in 152 221 594 1426; do
        wgen-tiles -s "$seed" --kit shore >bare
        wgen-coast --travel walk bare | wgen-check -q --require waterways
        wgen-coast bare | wgen-connect --travel walk | wgen-check -q --require waterways
    done
}

@test "a vast level is joined by its far ways, alike with any vectors, and fully where zones bar those" {
    wgen-tiles -s 3 --kit shore --size 1100x1000 -b >level
    wgen-coast level >wide
    WGEN_SIMD=base wgen-coast -j1 level | cmp - wide
    wgen-check -q wide
    awk 'BEGIN { print "wgen 1\nseed 1\nspace grid 1100 1000\ntable legend glyph:str name:str class:str"
        print "legend . floor floor\nlegend # rock blocked\nlayer tile glyph"
        rock = sprintf("%1100s", ""); gsub(/ /, "#", rock)
        for (y = 0; y < 1000; y++) print y == 9 ? "#." substr(rock, 5) ".#" : rock
        zeros = sprintf("%549s", ""); gsub(/ /, " 0", zeros)
        print "layer zone u32"
        for (y = 0; y < 1000; y++) print 0 zeros, (y < 300) zeros
        print "end" }' | wgen-coast | wgen-check | grep -q 'ok *reachable'
}
