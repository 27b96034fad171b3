#!/usr/bin/env bats
# wgen-import heightmap and mask. Each corner*.png is 8x4, with land in its top left quarter.
load common

PNGS=$ROOT/test/fuzz/seeds/png

layer() {
    wgen-cat -t | sed -n '/^layer/,/^end/p' | sed '1d;$d'
}

@test "sixteen bits come through exactly, whatever gamma the file claims" {
    wgen-import heightmap --flat --range -1,65534 "$PNGS/ramp16.png" | layer >heights
    printf '%s\n' '-1 0 32767 65534' '-1 999 1999 2999' | diff - heights
}

@test "the range maps the darkest and brightest possible values at any depth" {
    wgen-import heightmap --flat --range -5,20 "$PNGS/corner1.png" | layer >heights
    [ "$(head -n 1 heights)" = '20 20 20 20 -5 -5 -5 -5' ]
}

@test "every kind of PNG gives the same tile map" {
    for file in "$PNGS"/corner*.png; do
        wgen-import mask --flat "$file" | layer >tiles
        printf '%s\n' ....WWWW ....WWWW WWWWWWWW WWWWWWWW | diff - tiles
    done
}

@test "--size, --invert and --threshold shape a mask" {
    [ "$(wgen-import mask --flat --size 2x2 --invert "$PNGS/corner1.png" | layer | xargs)" = 'W. ..' ]
    [ "$(wgen-import mask --flat --threshold 2 "$PNGS/ramp16.png" | layer | xargs)" = 'WW.. WW..' ]
    wgen-import mask --flat --threshold 0 "$PNGS/corner1.png" 2>warning >/dev/null
    grep -q 'all land' warning
}

@test "north is at the top, and longitude -180 at the left" {
    wgen-import heightmap --size 16 "$PNGS/corner1.png" >planet
    for place in -90,45=8000 90,45=-8000 -90,-45=-8000; do
        [ "$(wgen-crop --at "${place%=*}" --size 1 --roughness 0 planet | layer | head -n 1)" = "${place#*=}" ]
    done
}

@test "in a map painted in colours, blue is water however bright, and green land however dark" {
    [ "$(wgen-import mask --flat "$PNGS/painted.png" | layer | xargs)" = 'WWWW ....' ]
    [ "$(wgen-import mask --flat --threshold 50 "$PNGS/painted.png" | layer | xargs)" = '.W.W WW..' ]
}

@test "masks feed wgen-sphere and wgen-coast" {
    wgen-import mask --size 32 "$PNGS/corner1.png" | wgen-sphere - | wgen-info --json >facts
    grep -q '"land_percent":2[45][,.]' facts
    wgen-import mask --flat --size 64x32 "$PNGS/corner1.png" | wgen-coast | wgen-check
}

@test "what is not a whole PNG is refused" {
    : >empty
    echo 'P2 1 1 255 0' >grey.pgm
    head -c 60 "$PNGS/corner-interlaced.png" >cut.png
    refuses 1 'empty' wgen-import heightmap empty
    refuses 1 'not a PNG' wgen-import mask grey.pgm
    refuses 1 'cut off' wgen-import heightmap cut.png
}

@test "a claimed size is refused before any memory is taken for it" {
    refuses 1 'past the limit' wgen-import heightmap "$PNGS/claims-too-much.png"
    refuses 1 'too short' wgen-import mask "$PNGS/claims-more-than-it-has.png"
}

@test "a picture that is no globe needs --flat or --globe" {
    wgen-sphere -s 1 --size 8 | wgen-crop --size 9 | wgen-export raw16 -q >square.r16
    refuses 1 'is 9x9.*--flat.*--globe' wgen-import heightmap square.r16
    wgen-import heightmap --globe --size 4 square.r16 | grep -aqx 'space cube 4'
}

@test "colours need their encoding named" {
    refuses 1 'not grey.*--encoding terrarium, mapbox' wgen-import heightmap --flat "$PNGS/colours.png"
    [ "$(wgen-import heightmap --flat --encoding terrarium "$PNGS/colours.png" | layer)" = '-200 40.5 -32377.375' ]
    [ "$(wgen-import heightmap --flat --encoding mapbox "$PNGS/colours.png" | layer | cut -d' ' -f3)" = 0 ]
}

@test "the grey of sea level is sea, and -32768 is a void" {
    printf '\63\63\64\377' >sea.r8
    wgen-import heightmap --flat --range -500,2000 sea.r8 | layer | xargs | grep -x '0 0 9.80[0-9]* 2000'
    wgen-import heightmap --flat --range -32768,32767 "$PNGS/ramp16.png" 2>warning | layer >heights
    grep 'filled 2 void' warning
    run -1 grep -e -32768 heights
}

@test "high land does not spread into a sea that is painted at 0" {
    # Stripes of 5 pixels of land and 3 of sea.
    for _ in {1..256}; do printf '\377\377\377\377\377\0\0\0'; done >stripes.r8
    wgen-import heightmap --width 64 --range 0,2000 --size 100 stripes.r8 | wgen-info --json |
        jq -e '.land_percent - 62.5 | fabs < 1'
}

@test "options that cannot be met are refused" {
    refuses 2 'lower height first' wgen-import heightmap --range 5,-5 "$PNGS/corner1.png"
    refuses 2 'add --flat' wgen-import heightmap --size 8x4 "$PNGS/corner1.png"
    refuses 2 'at most 4096' wgen-import mask --size 5000 "$PNGS/corner1.png"
}
