#!/usr/bin/env bats
# wgen-import ascii.
load common
load tilemap

@test "the usual characters have classes" {
    printf '%s\n' '.G#@OT' '~SW...' | wgen-import ascii >map.wgen
    [ "$(rows tile map.wgen | tr '\n' ' ')" = '.G#@OT ~SW... ' ]
    [ "$(fact floor_tiles map.wgen) $(fact blocked_tiles map.wgen)" = "5 4" ]
    [ "$(fact shallow_tiles map.wgen) $(fact deep_tiles map.wgen)" = "2 1" ]
}

@test "options class new characters and overrule the usual ones" {
    printf '%s\n' 'ab%-.T' | wgen-import ascii --floor aT --blocked b --shallow % --deep - >map.wgen
    [ "$(fact floor_tiles map.wgen) $(fact blocked_tiles map.wgen)" = "3 1" ]
    [ "$(fact shallow_tiles map.wgen) $(fact deep_tiles map.wgen)" = "1 1" ]
    echo . >dot.txt
    refuses 2 "'a' is in both --floor and --deep" wgen-import ascii --floor a --deep a dot.txt
}

@test "an unclassed character is named, with its place" {
    printf '%s\n' '...' '.é?' >map.txt
    refuses 1 "map.txt:2: 'é' in column 2 has no class" wgen-import ascii map.txt
    printf '.\t.\n' >tab.txt
    refuses 1 'tab.txt:1: column 2 is a tab' wgen-import ascii tab.txt
}

@test "short rows are padded with spaces, which get a glyph like anything beyond ASCII" {
    printf '%s\n' '█..≈' '.' '' '..' | wgen-import ascii >map.wgen
    grep -q '^space grid 4 4' map.wgen
    [ "$(fact blocked_tiles map.wgen)" -eq 10 ]
    [ "$(printf '..\n.\n' | wgen-import ascii --deep ' ' | fact deep_tiles)" -eq 1 ]
}

@test "a Moving AI header, CRLF, a byte-order mark and empty lines change nothing" {
    wanted=$(printf '.@.\nT.W\n' | wgen-import ascii | wgen-info --hash)
    for text in 'type octile\nheight 2\nwidth 3\nmap\n.@.\nT.W\n' '\n.@.  \r\nT.W\r\n \r\n' \
        '\0357\0273\0277.@.\nT.W' 'Type octile\r\nwidth 3\r\nheight 2\r\nmap \r\n.@. \r\nT.W\r\n \r\n'; do
        [ "$(printf '%b' "$text" | wgen-import ascii | wgen-info --hash)" = "$wanted" ]
    done
}

@test "a map that its header or the limits contradict is refused" {
    printf 'type octile\nheight 3\nwidth 2\nmap\n..\n..\n' >short.map
    refuses 1 'has 2 rows, but its header says 3' wgen-import ascii short.map
    printf 'type octile\nheight 1\nwidth 2\nmap\n...\n' >wide.map
    refuses 1 'wide.map:5: .*longer' wgen-import ascii wide.map
    printf 'type octile\nheight 99999\nwidth 2\nmap\n' >huge.map
    refuses 1 'must be 1 to 16384' wgen-import ascii huge.map
    awk 'BEGIN { for (y = 0; y < 16385; y++) print "." }' >tall.txt
    refuses 1 'limit is 16384' wgen-import ascii tall.txt
    printf '\n\n' >empty.txt
    refuses 1 'holds no map' wgen-import ascii empty.txt
}

@test "--zone numbers each patch, and --travel is recorded" {
    printf '%s\n' 'Z#.Z' | wgen-import ascii --zone 'Z#' --travel wade >map.wgen
    [ "$(rows zone map.wgen)" = '1 1 0 2' ]
    grep -qx 'set travel wade' map.wgen
}

@test "--legend replaces the usual characters" {
    printf '%s\n' 'name,class,characters,palette' 'dune,floor,.x,desert' >legend.csv
    echo '.x' | wgen-import ascii --legend legend.csv >map.wgen
    grep -qx 'legend x dune floor' map.wgen
    grep -qx 'set palette desert' map.wgen
    echo '#' >wall.txt
    refuses 1 'no class' wgen-import ascii --legend legend.csv wall.txt
}
