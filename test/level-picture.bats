#!/usr/bin/env bats
# The picture of a level.
load common
load tilemap

# level ROW...: a typed level, with the lines of $EXTRA before its end.
level() {
    printf '%s\n' "$@" | wgen-import ascii | awk '$1 == "end" { print ENVIRON["EXTRA"] } 1'
}

picture() {
    wgen-render --format ppm "$@" | cksum
}

# pixel FILE X Y: the red, green and blue of a PPM file's pixel.
pixel() {
    local width height
    read -r width height < <(head -n 3 "$1" | tr '\n' ' ' | cut -d ' ' -f 2,3)
    tail -c $((3 * (width * (height - $3) - $2))) "$1" | od -An -tu1 -N3
}

@test "every tile shows at its own centre, even alone" {
    level WWWWWW.....  W.WWWW..W.. WWW.WW..... WWWWWW..... >level.wgen
    wgen-render --format ppm --width 176 level.wgen >out.ppm
    for place in '1 1 land' '3 2 land' '2 1 sea' '8 1 sea' '7 1 land'; do
        read -r x y wanted <<<"$place"
        read -r _ green blue < <(pixel out.ppm $((x * 16 + 8)) $((y * 16 + 8)))
        if [ "$wanted" = sea ]; then [ "$blue" -gt "$green" ]; else [ "$green" -gt "$blue" ]; fi
    done
}

@test "a wall has a darker front, and casts a shadow" {
    level ....... ....... ..###.. ....... ....... | wgen-render --format ppm --width 224 >out.ppm
    read -r top _ < <(pixel out.ppm 108 70)
    read -r front _ < <(pixel out.ppm 108 92)
    read -r shaded _ < <(pixel out.ppm 108 99)
    read -r lit _ < <(pixel out.ppm 108 140)
    [ "$front" -lt $((top * 3 / 4)) ]
    [ "$shaded" -lt $((lit * 3 / 4)) ]
}

@test "a look comes from the name, then from one of its words, then from the class" {
    level ... .T. ... >level.wgen
    named() { sed "s/^legend T tree/legend T $1/" level.wgen | picture; }
    [ "$(named old-tree)" = "$(named tree)" ]
    [ "$(named tree-of-life)" = "$(named tree)" ]
    [ "$(named pine)" != "$(named tree)" ]
    [ "$(named qux)" = "$(named zork)" ]
    [ "$(named qux)" != "$(named tree)" ]
}

@test "every name of every level palette can be drawn, and the biomes differ" {
    for palette in "$ROOT"/share/palettes/*.palette; do
        grep -Eq '^name +colour +look$' "$palette" || continue
        awk '$3 && $1 !~ /^(#|name$)/ { print $1 }' "$palette" | split -l 80 - names.
        for names in names.*; do
            awk -v palette="$(basename "$palette" .palette)" '
                { glyph = sprintf("%c", 45 + NR); row = row glyph
                  legend = legend "legend " glyph " " $1 " floor\n" }
                END { print "wgen 1\nseed 1\nspace grid", NR, 1 "\nset palette", palette
                      print "table legend glyph:str name:str class:str\n" legend "layer tile glyph"
                      print row "\nend" }' "$names" | picture --width 480
        done
        rm names.*
    done
    level GGGG 'GT#G' GGGG >town.wgen
    for palette in desert savanna jungle swamp taiga tundra snow autumn volcanic; do
        sed "s/^set palette.*/set palette $palette/" town.wgen | picture
    done >biomes
    [ "$(sort -u biomes | wc -l)" -eq 9 ]
}

@test "the user's palette and looks go on top" {
    level ... .T. ... >level.wgen
    printf 'name colour look\ntree #ff00ff blob\n' >own.palette
    refuses 1 "'tree' the look 'blob'" wgen-render --palette own.palette -o x.png level.wgen
    printf 'thing blob\r\nbox 1 -30 -30 30 30\r\n' >own.looks
    wgen-render --palette own.palette --looks own.looks --format ppm --width 48 level.wgen >out.ppm
    [ "$(pixel out.ppm 24 24 | xargs)" = "255 0 255" ]
}

@test "a mistake in a look is named by its line" {
    level . >level.wgen
    for case in 'ball 1 0 0 9:takes 4 numbers' 'ball 9 0 0 9 9:not a colour' \
        'ball 1 0 0 0 9:from 1 to' 'clouds 9 9 9 9:no step for a thing' 'if up:not north' \
        'thing x sparkle:not a trait' 'blob:neither'; do
        printf 'thing x\n%s\n' "${case%:*}" >bad.looks
        refuses 1 "bad.looks:2: .*${case#*:}" wgen-render --looks bad.looks -o x.png level.wgen
    done
}

@test "each slot has its own symbol, and exits show" {
    for slot in start boss loot guard monster treasure trap folk key other; do
        EXTRA=$'table mark x:i32 y:i32 slot:str what:str\nmark 1 1 '"$slot x" level ... ... ... | picture
    done >sums
    EXTRA=$'table exit x:i32 y:i32 to:u32\nexit 0 1 5' level ... ... ... | picture >>sums
    level ... ... ... | picture >>sums
    [ "$(sort -u sums | wc -l)" -eq 12 ]
}

@test "--joints shows joints and boxes" {
    wgen-tiles -s 1 --size 48 >level.wgen
    grep -v '^joint ' level.wgen >loose.wgen
    [ "$(picture --width 384 level.wgen)" = "$(picture --width 384 loose.wgen)" ]
    [ "$(picture --width 384 --joints level.wgen)" != "$(picture --width 384 --joints loose.wgen)" ]
    [ "$(picture --width 384 --joints loose.wgen)" != "$(picture --width 384 loose.wgen)" ]
}

@test "any width gives the same bytes on any threads and vectors" {
    bay | wgen-import ascii --blocked X --zone Xz | wgen-coast >level.wgen
    for width in 16 90 333 720; do
        [ "$(picture -j 1 --width "$width" level.wgen)" = \
            "$(WGEN_SIMD=none picture -j 3 --width "$width" level.wgen)" ]
    done
}

@test "a level of millions of tiles, or of one, can be drawn" {
    awk 'BEGIN { for (x = 0; x < 8192; x++) row = row ".W"; for (y = 0; y < 200; y++) print row }' |
        wgen-import ascii -b | wgen-render --format ppm >wide.ppm
    [ "$(head -n 2 wide.ppm | tr '\n' ' ' | cut -d ' ' -f 2,3)" = "4096 50" ]
    level T | wgen-render --format ppm --width 500 >one.ppm
    [ "$(wc -c <one.ppm)" -gt 750000 ]
}
