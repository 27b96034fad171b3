#!/usr/bin/env bats
# wgen-render's formats and options, and its pictures of planets, crops and layers.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-sphere -s 2 --size 48 >bare
    wgen-climate bare | wgen-rivers >planet
    export BARE=$PWD/bare PLANET=$PWD/planet
}

# world SPACE LINE...
world() {
    printf '%s\n' 'wgen 1' 'seed 1' "space $1" "${@:2}" end
}

# A cube of size 4 that is sea but for one face.
one_face() {
    local rows=() face
    for face in 0 1 2 3 4 5; do
        for _ in 1 2 3 4; do
            if [ "$face" -eq "$1" ]; then rows+=('0.1 0.1 0.1 0.1'); else rows+=('0 0 0 0'); fi
        done
    done
    world 'cube 4' 'layer height f32' "${rows[@]}"
}

size() {
    wgen-render --format ppm "$@" | sed -n 2p
}

digest() {
    wgen-render --format ppm --width 200 "$@" | cksum
}

# pixel PPM X Y, as rrggbb.
pixel() {
    local width
    width=$(sed -n '2s/ .*//p' "$1")
    od -An -tx1 -N3 -j $(($(head -n 3 "$1" | wc -c) + 3 * ($3 * width + $2))) "$1" | tr -d ' '
}

# Land is white and sea black.
two_colours() {
    printf '%s\n' 'name colour' 'land #ffffff' 'sea #000000' 'coast #00000000' 'air #00000000' \
        'night #00000000' 'river #ff0000' 'lake #0000ff' >plain.palette
}

@test "the format follows --format, then the extension, and is otherwise PNG" {
    wgen-render --width 64 "$BARE" >default
    [ "$(head -c 4 default | tail -c 3)" = PNG ]
    for extension in png ppm svg txt ans; do wgen-render --width 64 "$BARE" -o "a.$extension"; done
    cmp a.png default
    [ "$(head -n 2 a.ppm | xargs)" = 'P6 64 32' ]
    grep -q '^<svg .*width="64" height="32"' a.svg
    [ "$(wc -l <a.txt)" -eq 16 ]
    grep -q $'\e\\[38;2;' a.ans
    wgen-render --width 64 --format ppm "$BARE" -o b.png
    cmp b.png a.ppm
    refuses 2 'cannot write .jpg' wgen-render "$BARE" -o a.jpg
}

@test "--width is exact on every projection and on grids" {
    [ "$(size --width 301 "$BARE")" = '301 150' ]
    [ "$(size --width 301 --projection globe "$BARE")" = '301 301' ]
    [ "$(size --width 301 --projection equal-area "$BARE")" = '301 152' ]
    [ "$(world 'grid 2 1' 'layer height f32' '5 -5' | size --width 50)" = '50 25' ]
    refuses 1 'smaller --width' wgen-render --width 32768 --projection globe "$BARE"
}

@test "land lies where the cube has it, and --at turns it to the middle" {
    two_colours
    one_face 1 >east
    wgen-render --palette plain.palette --width 360 east -o map.ppm
    [ "$(pixel map.ppm 270 90) $(pixel map.ppm 90 90) $(pixel map.ppm 180 90)" = 'ffffff 000000 000000' ]
    one_face 2 | wgen-render --palette plain.palette --width 360 -o map.ppm
    [ "$(pixel map.ppm 10 10) $(pixel map.ppm 10 170)" = 'ffffff 000000' ]
    for projection in equirectangular globe equal-area; do
        for at in 90,0:ffffff -90,0:000000 90,80:000000; do
            wgen-render --palette plain.palette --width 100 --projection $projection --at "${at%:*}" \
                east -o map.ppm
            [ "$(pixel map.ppm 50 $(($(sed -n '2s/.* //p' map.ppm) / 2)))" = "${at#*:}" ]
        done
    done
    refuses 2 'latitude' wgen-render --at 10,100 east
}

@test "a globe turns to its land" {
    two_colours
    one_face 3 | wgen-render --palette plain.palette --width 100 --projection globe -o map.ppm
    [ "$(pixel map.ppm 50 50)" = ffffff ]
}

@test "every style, projection and switch changes the picture" {
    for style in relief natural chart; do
        for projection in equirectangular globe equal-area; do
            digest --style $style --projection $projection "$PLANET"
            digest --style $style --projection $projection --graticule "$PLANET"
        done
        digest --style $style "$BARE"
    done >sums
    [ "$(sort -u sums | wc -l)" -eq 21 ]
    [ "$(digest "$BARE")" = "$(digest --style relief "$BARE")" ]
    [ "$(digest "$PLANET")" = "$(digest --style natural "$PLANET")" ]
}

@test "threads and vector width change no byte" {
    for options in '--style relief' '--projection globe' '--style chart' '--layer biome'; do
        read -ra words <<<"--width 333 $options"
        wgen-render -j 1 "${words[@]}" "$PLANET" >wanted
        WGEN_SIMD=none wgen-render -j 7 "${words[@]}" "$PLANET" | cmp - wanted
        WGEN_SIMD=avx2 wgen-render -j 2 "${words[@]}" "$PLANET" | cmp - wanted
    done
}

@test "a river follows its drains, and a lake is water" {
    two_colours
    world 'grid 5 3' 'layer height f32' '9 9 9 9 9' '9 9 9 9 9' '9 9 9 9 9' \
        'layer drain u32' '0 1 2 3 4' '6 7 8 9 9' '10 11 12 13 14' \
        'layer flow f32' '0 0 0 0 0' '900 900 900 900 900' '0 0 0 0 0' \
        'layer lake f32' '0 0 0 0 5' '0 0 0 0 0' '0 0 0 0 0' >valley
    wgen-render --palette plain.palette --width 505 valley -o map.ppm
    [[ $(pixel map.ppm 250 151) == ff[0-e]* ]]
    [ "$(pixel map.ppm 250 140) $(pixel map.ppm 470 30)" = 'ffffff 0000ff' ]
}

@test "--layer shows every layer, with a key that names classes and units" {
    for layer in $(wgen-cat -t "$PLANET" | sed -n 's/^layer \([^ ]*\).*/\1/p'); do
        wgen-render --layer "$layer" --width 300 --format svg "$PLANET" >"$layer.svg"
        grep -q ">$layer</text>" "$layer.svg"
    done
    grep -q '>BWh<' koppen.svg
    grep -q '>forest<' biome.svg
    grep -q ' °C<' temperature.svg
    [ "$(size --layer rain --no-labels --width 300 "$PLANET")" = '300 150' ]
    refuses 1 "no layer 'snow'.*height, continent" wgen-render --layer snow "$BARE"
}

@test "a class takes its table's colour, or the palette's" {
    world 'grid 2 1' 'table soil id:u8 name:str colour:str' 'soil 7 clay #123456' \
        'soil 9 %3Cpeat%3E -' 'layer soil u8' '7 9' >soils
    printf '%s\n' 'name,colour' 'soil.<peat>,#abcdef' >own.csv
    wgen-render --layer soil --palette own.csv --width 200 soils -o map.ppm
    [ "$(pixel map.ppm 10 10) $(pixel map.ppm 190 10)" = '123456 abcdef' ]
    wgen-render --format svg soils | grep -q '>&lt;peat&gt;<'
}

@test "a palette's faults name the line, and CRLF and a byte-order mark are none" {
    printf '%s\n' 'name colour at' 'sea #000 -10' 'sea #fff 0' >good
    printf '\xef\xbb\xbfNAME,Color,At\r\n\r\nSea,#000000,-10\r\nsea,FFFFFF,0\r\n' >saved
    [ "$(digest --palette good "$BARE")" = "$(digest --palette saved "$BARE")" ]
    [ "$(digest --palette good "$BARE")" != "$(digest "$BARE")" ]
    sed 's/^sea/ocean/' good >idle
    wgen-render --width 8 --palette idle "$BARE" 2>&1 >picture | grep -q "idle: .*no colour named 'ocean'"
    sed 's/#fff/blue/' good >bad
    refuses 1 "bad:3: 'blue' is not a colour" wgen-render --palette bad "$BARE"
    sed 's/ 0$/ -20/' good >bad
    refuses 1 'bad:3: .*must rise' wgen-render --palette bad "$BARE"
}

@test "every built-in palette loads" {
    for file in "$ROOT"/share/palettes/*.palette; do
        wgen-render --width 8 --palette "$(basename "$file" .palette)" "$BARE" >picture
        [ -s picture ]
    done
}

@test "several worlds need a sheet or a file each" {
    for seed in 1 2 '<b>'; do wgen-cat -t "$BARE" | sed "s/^seed .*/seed $seed/"; done >three
    refuses 1 'several worlds.*--sheet' wgen-render three
    refuses 1 'holds one world' wgen-render --width 32 three -o one.png
    wgen-render --width 32 three -o 'map-{seed}.png'
    [ "$(find . -name 'map-*.png' | wc -l)" -eq 3 ]
    wgen-render --sheet --width 400 --format svg three >sheet.svg
    [ "$(grep -c '^<image' sheet.svg)" -eq 3 ]
    grep -q '>seed &lt;b&gt;<' sheet.svg
    [ "$(size --sheet --width 400 --columns 3 three)" = '400 87' ]
    [ "$(size --sheet --width 400 --columns 2 three)" = '400 241' ]
    refuses 2 'cannot be ascii' wgen-render --sheet --format ascii three
    wgen-sphere -s 7 --size 16 | wgen-crop --at 0,0 --span 4 --size 17 --chunk -1..0,0..0 |
        wgen-render --sheet --width 400 --format svg | grep -o '>seed[^<]*' >labels
    [ "$(xargs <labels)" = '>seed 7, at -1,0 >seed 7, at 0,0' ]
}

@test "ascii prints tiles as they are, and nodes with their links" {
    world 'grid 3 2' 'table legend glyph:str name:str class:str' 'legend . floor floor' \
        'legend T tree blocked' 'layer tile glyph' '.T.' 'TT.' >level
    [ "$(wgen-render --format ascii level | xargs)" = '.T. TT.' ]
    world 'plane 0 0 10 2' 'table node id:u32 x:fix y:fix env:str' 'node 0 1.5 1 a' 'node 1 8.5 1 a' \
        'table link a:u32 b:u32 kind:str' 'link 0 1 local' >pair
    [ "$(wgen-render --format ascii --width 10 pair)" = ' O------O ' ]
}

@test "a terminal gets colour, or plain text under NO_COLOR" {
    script -qec true /dev/null || skip 'no script(1) from util-linux'
    run -0 env -u NO_COLOR TERM=xterm COLORTERM= script -qec "wgen-render '$BARE'" /dev/null
    [[ $output == *$'\e[38;5;'* ]]
    run -0 env NO_COLOR=1 script -qec "wgen-render '$BARE'" /dev/null
    [[ $output != *$'\e'* && $output == *'~'* ]]
}

@test "absurd worlds are drawn in every style, down to one pixel" {
    world 'grid 1 1' 'layer height f32' 0 >1.wgen
    world 'cube 1' 'layer height f32' 1000000 -1000000 0 1 2 3 'layer drain u32' 1 0 2 2 5 4 \
        'layer flow f32' 3e38 3e38 -3e38 1 1 1 'layer lake f32' 0 3e38 -1 0 0 0 \
        'layer temperature f32' 3e38 -3e38 0 0 0 0 'layer rain f32' -3e38 3e38 0 0 0 0 >2.wgen
    world 'grid 2 1' 'layer mine f32' '-3e38 3e38' >3.wgen
    world 'grid 3 3' >4.wgen
    world sphere >5.wgen
    for file in ./*.wgen; do
        for options in '--style relief --graticule' '--style natural' '--style chart' '--format ascii'; do
            read -ra words <<<"$options"
            wgen-render "${words[@]}" --width 1 --projection equal-area "$file" >picture
            wgen-render "${words[@]}" --width 90 "$file" >picture
            [ -s picture ]
        done
    done
}

@test "--span closes in on a globe, and a flat world says that it cannot" {
    one_face 0 >face
    wgen-render --format ascii --width 40 --at 0,0 --span 2000 face >near
    [ "$(tr -d '\n' <near | tr -s .)" = . ]
    run -2 wgen-render --span 10 -o near.png face
    [[ $output == *wgen-crop* ]]
    run -0 wgen-render --span 2000 --width 50 -o flat.png <(wgen-nodes -s 1)
    [[ $output == *"is flat"* ]]
}

@test "a misspelt name in a palette or a file of looks gets a warning, in every kind of picture" {
    wgen-tiles -s 1 --size 32 >level.wgen
    wgen-nodes -s 1 --count 8 >map.wgen
    wgen-sphere -s 1 --size 16 | wgen-climate >planet.wgen
    while read -r right wrong arguments; do
        printf 'name,colour\n%s,#f00\n%s,#f00\n' "$right" "$wrong" >mine.csv
        # shellcheck disable=SC2086 # several words
        wgen-render --width 64 --palette mine.csv $arguments -o picture.png 2>said
        grep -Fx "wgen-render: warning: mine.csv: this picture has no colour named '$wrong'; see wgen-render(1)" said
    done <<'END'
floor flor level.wgen
lava mark.chset level.wgen
land.kings netwrok.ink map.wgen
kings.pine kings.pnie map.wgen
sheet.paper water planet.wgen
layer.rain layer.rian --layer rain planet.wgen
koppen.Af koppen.Zz --layer koppen planet.wgen
END
    echo 'ground flagstnes' >mine.looks
    wgen-render --width 64 --looks mine.looks level.wgen 2>&1 >picture | grep -q "'flagstnes' is no built-in"
    wgen-tiles -s 1 --size 32 --palette dessert | wgen-render --width 64 2>&1 >picture | grep -q "palette 'dessert'"
}

@test "rgba is the pixels of ppm, each with its opacity, after its size" {
    wgen-tiles -s 1 --size 32x24 >level.wgen
    wgen-render --width 64 level.wgen -o level.rgba
    printf 'wgenrgba\x40\0\0\0\x30\0\0\0' | cmp -n 16 - level.rgba
    od -An -v -j16 -w4 -tu1 level.rgba >pixels
    wgen-render --width 64 --format ppm level.wgen | tail -c $((64 * 48 * 3)) | od -An -v -w3 -tu1 |
        sed 's/$/ 255/' | cmp - pixels
}

@test "a window shows that part of the picture, but for rounding" {
    wgen-plan -s 7 >plan
    wgen-tiles plan >level
    wgen-nodes -s 3 --count 12 | wgen-prune | wgen-connect >map
    for file in plan level map "$PLANET"; do
        for top in 0 100; do
            wgen-render --format rgba --width 400 --bare --window 400x$((150 - top)) \
                --corner 0,$top "$file" | tail -c $((4 * 400 * 40)) | od -An -v -tu1 -w1 >$top
        done
        paste 0 100 | awk '($1 - $2) ^ 2 > 64 {n++} END {exit n > 0 || NR != 64000}'
    done
    [ "$(size --width 200000 --window 40x30 --corner 90000,40000 "$PLANET")" = '40 30' ]
    refuses 2 'outside the picture' wgen-render --width 400 --window 9x9 --corner 400,0 level
}

@test "a guide boxes each thing where a probe finds it" {
    wgen-plan -s 7 --locks 2 | wgen-tiles - >level
    wgen-render --width 800 --guide -o level.png level
    [ "$(jq '[.spots[] | select(.table == "door")] | length' level.json)" -ge 2 ]
    pixel=$(jq -r '.spots[] | select(.table == "mark" and .row == 0) | .box |
        "\((.[0] + .[2]) / 2),\((.[1] + .[3]) / 2)"' level.json)
    [ "$(wgen-render --width 800 --format probe --pixel "$pixel" level |
        jq -r '.position | map(floor) | join(" ")')" = "$(awk '$4 == "start" && $1 == "mark" {print $2, $3}' level)" ]
    refuses 2 'named after the picture' wgen-render --guide level
}

@test "--graticule numbers a level's tiles along both axes" {
    wgen-tiles -s 7 --size 100 | wgen-render --graticule --format svg >level.svg
    [ "$(sed -n '/class="graticule"/,$p' level.svg | grep -c '>50<')" = 2 ]
}
