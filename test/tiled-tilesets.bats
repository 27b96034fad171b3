#!/usr/bin/env bats
# The tiles that wgen-export lays by a user's Tiled tileset, and the classes that tiles carry.
load common
load tiled

@test "a set of corners is laid between the cells, and keeps its classes and collision shapes" {
    needs_reader
    mkdir art
    wang_tileset corner >art/w.tsx
    touch art/w.png
    small_level >level.wgen
    wgen-export tiled --tileset art/w.tsx -o level.tmj level.wgen 2>said
    grep -- '--terrain floor=Sand,blocked=Stone wall' said
    jq -e '.layers[0].data == [1, 1, 1, 1,  1, 16, 16, 1,  1, 16, 16, 16,  1, 1, 1, 1]' level.tmj
    jq -e '.layers[1] | [.offsetx, .offsety] == [-4, -4] and
        .data == [0, 0, 0, 0,  0, 3, 7, 5,  0, 4, 16, 15,  0, 2, 10, 10]' level.tmj
    jq -e '.tilesets[0] | .image == "art/w.png" and (.wangsets[0].wangtiles | length) == 16 and
        (.tiles[] | select(.id == 15) | .type == "boulder" and .objectgroup.objects[0].width == 6 and
            (.properties | from_entries.class) == "blocked")' level.tmj
    [ "$(wgen-import tiled level.tmj | hash_of)" = "$(hash_of level.wgen)" ]
}

@test "a set of edges matches each tile's sides with its neighbours'" {
    needs_reader
    wang_tileset edge >w.tsx
    small_level | wgen-export tiled -q --tileset w.tsx |
        jq -e '.layers[0].data == [1, 1, 1, 1,  1, 7, 13, 1,  1, 4, 12, 11,  1, 1, 1, 1]'
}

@test "--terrain chooses among a tileset's terrains, and refuses others by name" {
    needs_reader
    wang_tileset corner >w.tsx
    small_level >level.wgen
    wgen-export tiled -q --tileset w.tsx --terrain 'floor=stone wall,blocked=Sand,tree=Stone wall' level.wgen |
        jq -e '.layers[0].data[8:12] == [16, 1, 1, 16]'
    refuses 2 'no terrain "Moss"; it has Sand, Stone wall' \
        wgen-export tiled -q --tileset w.tsx --terrain floor=Moss level.wgen
    { head -n 2 w.tsx && echo '</tileset>'; } >plain.tsx
    refuses 1 'no terrain sets' wgen-export tiled -q --tileset plain.tsx level.wgen
}

@test "tiles laid by rules carry their class" {
    small_level >level.wgen
    wgen-render --width 32 -o tiles.png level.wgen
    printf '%s\n' 'image tiles.png 8' 'tile floor 0' 'tile blocked 5' >rules.txt
    wgen-export tiled --tileset rules.txt level.wgen |
        jq -e '.tilesets[0].tiles | map([.id, (.properties | from_entries.class)]) == [[0, "floor"], [5, "blocked"]]'
}

@test "each generated tile has its own border repeated round it" {
    small_level | sed '/^legend T/d; s/T$/./' | wgen-export tiled --tile-size 4 -o level.tmj
    jq -e '.tilesets[0] | [.margin, .spacing, .imagewidth] == [1, 2, .columns * 6]' level.tmj
    wgen-import --help | grep -q '^  mask' || skip 'built without libpng'
    wgen-import heightmap -q --flat --encoding luma --voids sea ./*.png | wgen-export json |
        jq -e '.space.width as $w | .layers.height | (unique | length > 20) and
            ([range(0; length; 6) as $i | .[$i] == .[$i + 1] and .[$i + 4] == .[$i + 5]] | all) and
            ([range(0; length; 6 * $w) as $i | .[$i:$i + $w] == .[$i + $w:$i + 2 * $w]] | all)'
}
