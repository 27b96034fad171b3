#!/usr/bin/env bats
# wgen-import heightmap, on what wgen-export writes and on surveys. test/interop has GDAL's files.
# shellcheck disable=SC2016 # the dollars are jq's
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export PLANET=$PWD/planet.wgen CROP=$PWD/crop.wgen
    wgen-sphere -s 7 --size 48 --radius-km 3000 >"$PLANET"
    wgen-crop --at 10,40 --size 33 "$PLANET" >"$CROP"
}

heights_of() { wgen-import heightmap "$@" | wgen-export json | jq -c .layers.height; }

# holds ORIGINAL FILE TEST: jq's TEST holds of the imported world, with the original as $was and
# the errors in height, least first, as $off.
holds() {
    wgen-export json "$1" >was.json
    wgen-import heightmap "$2" 2>said | wgen-export json | jq -e --slurpfile all was.json '$all[0] as $was |
        ([[.layers.height, $was.layers.height] | transpose[] | .[0] - .[1] | fabs] | sort) as $off |
        .space == $was.space and ('"$3"')'
    [ ! -s said ]
}

# grid NODATA HEIGHT...: an ESRI ASCII grid, three cells wide.
grid() {
    printf '%s\n' 'ncols 3' "nrows $((($# - 1) / 3))" 'xllcorner 500000' 'yllcorner 5000000' 'cellsize 30' \
        "NODATA_value $1" "${*:2}"
}

# Within a step of 16 bits, not half of one, since what is just under the sea must stay there.
@test "a crop comes back from every format with its heights, span and latitude" {
    for way in 'png16 -o a.png' 'raw16 -o b.r16' 'raw16 --for unity -o c.raw' 'raw --layer height -o d.bin'; do
        # shellcheck disable=SC2086
        wgen-export $way "$CROP"
        holds "$CROP" "${way##* }" '$off[-1] < ($was.layers.height | (max - min + 2) / 65535) and
            .settings.latitude == "40" and
            .settings["span-km"] == $was.settings["span-km"]'
    done
}

@test "a planet comes back with its size, radius and heights, and no options" {
    wgen-export raw --layer height -o cells.bin "$PLANET"
    holds "$PLANET" cells.bin '$off[-1] == 0'
    for format in png r16 tif; do
        wgen-export -o "map.$format" "$PLANET"
        holds "$PLANET" "map.$format" '.settings["radius-km"] == "3000" and $off[$off | length / 2] < 3 and
            ([., $was | .layers.height | map(select(. > 0)) | length] | .[0] / .[1] - 1 | fabs < 0.02)'
    done
    wgen-export png16 --width 288 -o wide.png "$PLANET"
    holds "$PLANET" wide.png '$off[$off | length * 0.9 | floor] < 2'
    wgen-export cubemap --layer height --width 192 -o faces.png "$PLANET"
    holds "$PLANET" faces.png '.settings["radius-km"] == "3000" and $off[$off | length / 2] < 60'
}

@test "a flat heightmap gets rivers, towns and roads" {
    wgen-export png16 -o island.png "$PLANET"
    wgen-import heightmap --flat island.png | wgen-climate --latitude 40 | wgen-rivers |
        wgen-nodes --count 12 - | wgen-prune | wgen-connect | wgen-check --pass | wgen-export json |
        jq -e '.space.kind == "grid" and (.nodes | length) == 12 and (.links | length) > 10 and (.layers.flow | max) > 0'
}

@test "an ESRI grid gives metres and its span, however it was saved" {
    grid -9999 1.5 2 3 4 5 -6 >plain.asc
    [ "$(heights_of plain.asc)" = '[1.5,2,3,4,5,-6]' ]
    wgen-import heightmap -t plain.asc | grep -x 'set span-km 0.09'
    { printf '\357\273\277' && tr 'a-z. ' 'A-Z,\t' <plain.asc | sed 's/$/\r/'; } >windows.asc
    [ "$(heights_of windows.asc)" = '[1.5,2,3,4,5,-6]' ]
    sed '$s/ -6//' plain.asc >short.asc
    refuses 1 'fewer heights than .* 3 columns by 2 rows' wgen-import heightmap short.asc
    sed '$s/ 5 / five /' plain.asc >word.asc
    refuses 1 "word.asc:7: 'five'" wgen-import heightmap word.asc
}

@test "a void inland is filled from its neighbours, and one off a coast is sea" {
    grid -1 400 400 400 420 -1 440 460 460 460 >inland.asc
    [ "$(heights_of inland.asc 2>warning)" = '[400,400,400,420,430,440,460,460,460]' ]
    grep 'filled 1 void pixel ' warning
    [ "$(heights_of --voids sea inland.asc | jq '.[4]')" = 0 ]
    grid -1 -1 4 90 -1 4 90 >coast.asc
    [ "$(heights_of coast.asc)" = '[0,4,90,0,4,90]' ]
    heights_of --voids fill coast.asc | jq -e 'min > 3'
    grid -1 -1 -1 -1 >nothing.asc
    refuses 1 'every pixel is a void' wgen-import heightmap nothing.asc
}

@test "RAW is read by its name, by options, or not at all" {
    printf '\0\1\0\2\377\375\0\4' >N46E007.hgt
    wgen-import heightmap --size 2 N46E007.hgt | wgen-export json |
        jq -e '.layers.height == [1, 2, -3, 4] and .settings.latitude == "46.5"'
    cp N46E007.hgt data
    refuses 1 'give --raw' wgen-import heightmap --flat data
    [ "$(heights_of --flat --raw i16be --south-first data)" = '[-3,4,1,2]' ]
    [ "$(heights_of --flat --raw i16be --width 4 data)" = '[1,2,-3,4]' ]
    refuses 1 'no whole rows' wgen-import heightmap --flat --raw i16be --width 3 data
    gzip -c data >zipped.raw
    refuses 1 'gzipped' wgen-import heightmap --flat zipped.raw
}
