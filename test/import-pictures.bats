#!/usr/bin/env bats
# wgen-import heightmap and mask. Each corner*.png is 8x4, with land in its top left quarter.
load common

PNGS=$ROOT/test/fuzz/seeds/png

layer() {
    wgen-cat -t | sed -n '/^layer/,/^end/p' | sed '1d;$d'
}

@test "sixteen bits come through exactly, whatever gamma the file claims" {
    wgen-import heightmap --flat --range -32768,32767 "$PNGS/ramp16.png" | layer >heights
    printf '%s\n' '-32768 -32767 0 32767' '-32768 -31768 -30768 -29768' | diff - heights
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
        [ "$(wgen-crop --at "${place%=*}" --size 1 --roughness 0 planet | layer)" = "${place#*=}" ]
    done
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

@test "options that cannot be met are refused" {
    refuses 2 'lower height first' wgen-import heightmap --range 5,-5 "$PNGS/corner1.png"
    refuses 2 'add --flat' wgen-import heightmap --size 8x4 "$PNGS/corner1.png"
    refuses 2 'at most 4096' wgen-import mask --size 5000 "$PNGS/corner1.png"
}
