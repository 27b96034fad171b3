#!/usr/bin/env bats
# Levels into Tiled and out of it, and kits from its rooms.
load common
load rooms
load tiled

@test "an export reads back to the same level, seed and promises" {
    needs_reader
    for kit in crypt shore reef; do
        wgen-tiles -s moon --kit "$kit" --size 64x48 | wgen-coast >level.wgen
        wgen-export tiled --tile-size 4 -o level.tmj level.wgen
        wgen-import tiled level.tmj >back.wgen
        diff <(grep -v ^history level.wgen) <(grep -v ^history back.wgen)
    done
}

@test "levels of one kit share one image in a folder" {
    wgen-tiles --seeds 1..3 --size 48 | wgen-export tiled --tile-size 4 -o 'maps/{seed}.tmj'
    images=(maps/*.png)
    [ "${#images[@]}" -eq 1 ]
    jq -e --arg image "${images[0]#maps/}" 'all(.tilesets[]; .image == $image) and
        all(.layers[]; .visible != null and .opacity == 1) and
        any(.layers[].objects[]?; .type == "mark" and .properties[0].value == "start")' maps/[123].tmj
}

@test "edits to tiles and marks come back" {
    needs_reader
    wgen-tiles -s 3 --size 48 >level.wgen
    wgen-export tiled --tile-size 4 -o level.tmj level.wgen
    jq '(.layers[] | select(.name == "marks").objects[0]) |= (.x = 10 | .y = 21) |
        ([.tilesets[0].tiles[] | select(.properties[0].value == "floor")][0].id + 1) as $floor |
        (.layers[] | select(.data).data[0]) = 0 | .layers[0].data[0] = $floor' level.tmj >edited.tmj
    wgen-import tiled edited.tmj | wgen-export json | jq -e '.layers.tile[0] as $glyph |
        any(.tables.legend[]; .glyph == $glyph and .class == "floor") and
        (.tables.mark[0] | [.x, .y] == [2, 5])'
}

@test "--tileset lays the user's tiles, with variants, edges and a layer above" {
    mkdir art maps
    small_level >level.wgen
    wgen-render --width 32 -o 'art/my tiles.png' level.wgen
    printf '%s\r\n' 'image "my tiles.png" 8' 'tile floor 0*3 1 # any floor' 'tile wall 4' \
        'edge wall n 5 turned' 'edge wall n,w 6 turned' 'tile tree 8' 'under tree floor' >art/rules.txt
    wgen-export tiled --tileset art/rules.txt -o maps/level.tmj level.wgen
    jq -e '.tilesets[0] | .image == "../art/my tiles.png" and .tilecount == 16' maps/level.tmj
    jq -e '.layers[0].data | [.[5, 6, 10, 9]] == [7, 2684354567, 3221225479, 1610612743] and
        (map(select(. < 7)) | unique) == [1, 2]' maps/level.tmj
    jq -e '.layers[1].data | add == 9 and .[11] == 9' maps/level.tmj
    echo 'like wall tree' >>art/rules.txt
    wgen-export tiled --tileset art/rules.txt level.wgen | jq -e '.layers[0].data[10] == 3221225478'
}

@test "a level whose glyphs share tiles still reads back" {
    needs_reader
    small_level >level.wgen
    wgen-render --width 32 -o tiles.png level.wgen
    printf '%s\n' 'image tiles.png 8' 'tile floor 0' 'tile blocked 0' >rules.txt
    wgen-export tiled --tileset rules.txt level.wgen | wgen-import tiled >back.wgen
    [ "$(hash_of back.wgen)" = "$(hash_of level.wgen)" ]
}

@test "a faulty --tileset file is refused by line" {
    small_level >level.wgen
    wgen-render --width 32 -o tiles.png level.wgen
    faulty() {
        printf '%s\n' 'image tiles.png 8' "$2" >rules.txt
        refuses 1 "$1" wgen-export tiled --tileset rules.txt level.wgen
    }
    faulty 'rules.txt:2: "16" is no tile.* 0 to 15' 'tile floor 16'
    faulty 'rules.txt:2: "up" is no side' 'edge wall up 1'
    faulty 'rules.txt:2: .*gone.png' 'image gone.png 8'
    faulty 'wall \(blocked\), tree \(blocked\)' 'tile floor 1'
    refuses 1 'is an image' wgen-export tiled --tileset tiles.png level.wgen
    refuses 2 'name it .tmj' wgen-export tiled -o level.tmx level.wgen
}

@test "every encoding of a layer gives the same level" {
    needs_reader
    cells() { printf '\1\0\0\0\2\0\0\240\1\0\0\0\0\0\0\0\3\0\0\0\2\0\0\0'; }
    map_with "$(layer_with 'encoding="csv"' 1,2684354562,1,0,3,2)" >csv.tmx
    map_with "$(layer_with 'encoding="base64"' "$(cells | base64)")" >base64.tmx
    map_with "$(layer_with 'encoding="base64" compression="gzip"' "$(cells | gzip | base64)")" >gzip.tmx
    map_with "$(layer_with 'encoding="base64" compression="zlib"' eJxjZGBgYGJgWMDIAAHMED4DAAsoAKo=)" >zlib.tmx
    map_with "$(layer_with '' '<tile gid="1"/><tile gid="2684354562"/><tile gid="1"/><tile/><tile gid="3"/><tile gid="2"/>')" >xml.tmx
    map_with "<group name=\"All\">$(layer_with 'encoding="csv"' '<chunk x="-2" y="4" width="2" height="2">0,1,0,0</chunk>
        <chunk x="0" y="4" width="2" height="3">2684354562,1,3,2,0,0</chunk>')</group>" 'infinite="1"' >infinite.tmx
    { printf '\357\273\277' && sed 's/$/\r/' csv.tmx; } >windows.tmx
    printf '\50\265\57\375\40\30\301\0\0' | cat - <(cells) | base64 >frame
    map_with "$(layer_with 'encoding="base64" compression="zstd"' "$(cat frame)")" >zstd.tmx
    for map in *.tmx; do
        echo "$map"
        wgen-import tiled "$map" | wgen-export json | jq -e '.layers.tile == [".", "#", ".", "v", ".", "#"] and
            [.tables.art_stack[].gids | sub("^0,"; "")] == ["1", "2684354562", "0", "3", "2"]'
    done
}

@test "classes come from properties or layers, the topmost first" {
    needs_reader
    map_with "$(layer_with 'encoding="csv"' 1,2,1,1,3,2) $(layer_with 'encoding="csv"' 0,1,0,0,0,0 Bridges)
        <objectgroup name=\"Solid\"><object x=\"0\" y=\"0\" width=\"8\" height=\"16\"/></objectgroup>
        <objectgroup><object id=\"7\" class=\"mark\" name=\"start\" x=\"20\" y=\"3\"/></objectgroup>" >map.tmx
    [ "$(wgen-import tiled --property wet map.tmx | rows_of)" = '.#./.m#' ]
    [ "$(wgen-import tiled --floor bridges --blocked Solid map.tmx | rows_of)" = '#../#.#' ]
    wgen-import tiled --zone Solid --travel swim map.tmx | wgen-export json | jq -e '
        .layers.zone == [1, 0, 0, 1, 0, 0] and .settings.travel == "swim" and
        (.tables.mark[0] | [.x, .y, .slot] == [2, 0, "start"])'
    refuses 1 'no layer "Walls".*"Ground", "Bridges", "Solid"' wgen-import tiled --blocked Solid,Walls map.tmx
    refuses 1 '"name" is "moat"' wgen-import tiled --property name map.tmx
}

@test "an imported map keeps its art" {
    needs_reader
    mkdir art
    touch art/t.png
    map_with "$(layer_with 'encoding="csv"' 1,2684354562,1,0,3,2)" >art/map.tmx
    wgen-import tiled art/map.tmx >map.wgen
    wgen-export tiled map.wgen | jq -e '.tilesets[0].image == "art/t.png" and
        [.layers[] | select(.data) | [.name, .data]] == [["Ground", [1, 2684354562, 1, 0, 3, 2]]]'
    mv art moved
    wgen-export tiled map.wgen 2>&1 >/dev/null | grep 'needs the image art/t.png'
    wgen-export tiled --images moved map.wgen | jq -e '.tilesets[0].image == "moved/t.png"'
    wgen-export tiled --generated map.wgen | jq -e '.tilewidth == 16'
}

@test "what cannot be read is refused with its cause" {
    needs_reader
    faulty() {
        cat >faulty.tmx
        refuses 1 "$1" wgen-import tiled faulty.tmx
    }
    plain=$(layer_with 'encoding="csv"' 1,1,1,1,1,1)
    map_with "$plain" | sed s/orthogonal/isometric/ | faulty 'isometric, and only orthogonal'
    map_with "$plain" | head -c 200 | faulty 'faulty.tmx:[0-9]+: bad XML'
    map_with "$(layer_with 'encoding="csv"' 1,1,1)" | faulty 'layer "Ground".*fewer than the 6'
    map_with "$(layer_with 'encoding="csv"' 1,1,1,1,9,1)" | faulty 'tile 9 at 1,1 is in no tileset'
    map_with "$(layer_with 'encoding="base64" compression="zstd"' AAAA)" | faulty 'compressed data is damaged'
    map_with '<tileset firstgid="9" source="gone.tsx"/>' | faulty 'needs the file gone.tsx'
    map_with '' | faulty 'no tile layer'
    rooms_tileset | faulty 'this is a tileset'
    echo '{"width": 3,' | faulty 'bad JSON'
    echo 'x,y' | faulty 'neither XML nor JSON'
}

@test "sizes that the data cannot fill are refused without taking the memory" {
    needs_reader
    packed=$(layer_with 'encoding="base64" compression="gzip"' "$(head -c 4000000 /dev/zero | gzip | base64)")
    map_with "$packed" 'width="16384" height="16384"' >vast.tmx
    map_with "$packed" 'width="999999" height="999999"' >absurd.tmx
    map_with "$packed" >bomb.tmx
    map_with "$(layer_with 'encoding="csv"' '<chunk x="-99999" y="0" width="1" height="1">1</chunk>
        <chunk x="99999" y="0" width="1" height="1">1</chunk>')" 'infinite="1"' >apart.tmx
    refuses 1 'fewer than' wgen-import tiled vast.tmx
    refuses 1 'from 1 to 16384' wgen-import tiled absurd.tmx
    refuses 1 'more than the 6' wgen-import tiled bomb.tmx
    refuses 1 'from 1 to 16384' wgen-import tiled apart.tmx
}

@test "rooms become a kit whose levels hold their promises and the designer's tiles" {
    needs_reader
    make_rooms rooms
    touch rooms/stone.png
    wgen-import kit --name keep -o keep.kit "$PWD"/rooms/*.tmx
    grep -x 'piece bend weight 2.5' keep.kit
    grep -x 'socket 6 3 east width 1' keep.kit
    grep -x 'slot boss at 3 2' keep.kit
    wgen-tiles --kit keep.kit --seeds 1..20 --size 48 | wgen-check -q
    wgen-tiles --kit keep.kit -s 1 --size 48 >level.wgen
    wgen-export tiled -o 'maps/{seed}.tmj' level.wgen
    [ "$(echo maps/*)" = maps/1.tmj ]
    jq -e '[.layers[].name][:3] == ["Ground", "Decor", "Things"] and (.tilesets | length == 1) and
        (.tilesets[0] | .image == "../rooms/stone.png" and .tiles[0].properties[1].value == 3)' maps/1.tmj
    [ "$(wgen-import tiled maps/1.tmj | hash_of)" = "$(hash_of level.wgen)" ]
}

@test "the order of the rooms' files does not shape the kit" {
    needs_reader
    make_rooms .
    wgen-import kit bend.tmx hall.tmx lair.tmx | cmp - <(wgen-import kit lair.tmx bend.tmx hall.tmx)
}

@test "a socket may come from a template, and a slot from its layer's name" {
    needs_reader
    rooms_tileset >stone.tsx
    echo '<template><object name="gate" type="socket" width="16" height="8"/></template>' >gate.tx
    printf '%s\n' '#..#' '#..#' '####' | room '<objectgroup name="Slots">
        <object template="gate.tx" x="8.5" y="-1"/>
        <object name="loot"><properties><property name="rule" value="far"/></properties></object>
        </objectgroup>' >nook.tmx
    [ "$(wgen-import kit nook.tmx | grep '^s' | paste -sd/ -)" = \
        'socket 1 0 north width 2 type gate/slot loot far' ]
}

@test "a faulty room is refused by its file's name" {
    needs_reader
    make_rooms .
    printf '%s\n' '#####' '#.D.#' '#####' | room >inner.tmx
    refuses 1 "inner.tmx: the socket with id 1, at tile 2,1.*edge" wgen-import kit hall.tmx inner.tmx
    sed 's/"2\.5"/"heavy"/' bend.tmx >heavy.tmx
    refuses 1 'heavy.tmx: .*weight' wgen-import kit hall.tmx heavy.tmx
    refuses 1 'both be the piece hall' wgen-import kit hall.tmx hall.tmx
    refuses 2 'name the rooms' wgen-import kit
}

@test "--tileset warns of a misspelt name, and of tiles that do not fill their image" {
    small_level >level.wgen
    wgen-render --width 32 -o tiles.png level.wgen
    rules() { printf '%s\n' 'tile floor 0' 'tile blocked 1' | cat <(echo "image tiles.png $1") -; }
    rules 8 >rules.txt
    run -0 wgen-export tiled --tileset rules.txt -o level.tmj level.wgen
    [ -z "$output" ]
    { rules 7 && echo 'tile wal 2'; } >rules.txt
    run -0 wgen-export tiled --tileset rules.txt -o level.tmj level.wgen
    [[ $output == *'rules.txt:1: tiles of 7x7 do not fill'*'"wal" is neither'* ]]
}

@test "a user's own layers of glyphs and text read back too" {
    needs_reader
    printf '%s\n' 'wgen 1' 'seed 1' 'space grid 4 1' 'table legend glyph:str name:str class:str' \
        'legend . floor floor' 'layer tile glyph' .... 'layer mine glyph' '**5*' \
        'layer note str' 'a*2 - two%20words %2D' end >level.wgen
    wgen-export tiled --tile-size 2 level.wgen | wgen-import tiled >back.wgen
    [ "$(hash_of back.wgen)" = "$(hash_of level.wgen)" ]
}

@test "worlds that are no levels are passed over with a line that says so" {
    wgen-nodes -s 1 --count 20 >nodes.wgen
    small_level >level.wgen
    wgen-cat nodes.wgen level.wgen >both.wgen
    run -0 wgen-export tiled --tile-size 2 -o level.tmj both.wgen
    [[ $output == *'passed over 1 of 2 worlds, since tiled needs a level'* ]]
}
