#!/usr/bin/env bats
# What a designer draws in Tiled counts where it is drawn, and goes out again as it came in.
load common
load tiled

tiles_of() { wgen-import tiled -q "$@" | rows_of; }
again() { wgen-import tiled -q "$@" | wgen-export tiled -q; }
object() { echo "<objectgroup name='P'><object id='1' $1</object></objectgroup>"; }

@test "a layer's offset moves its walls, and is kept with its tint" {
    needs_reader
    wide_map "$(lone_tile "offsetx='32' offsety='16' tintcolor='#ff8080'")" >map.tmx
    [ "$(tiles_of --blocked W map.tmx)" = '....../..#.../....../......' ]
    again map.tmx | jq -e '.layers[1] | [.offsetx, .offsety, .tintcolor, .data[0]] == [32, 16, "#ff8080", 2]'
}

@test "polygons, lines, ellipses and turned boxes cover their own cells" {
    needs_reader
    covered() { wide_map "$(object "$1")" | tiles_of --blocked P; }
    [ "$(covered "x='16' y='16'><polygon points='0,0 64,0 64,32 0,32'/>")" = '....../.####./.####./......' ]
    [ "$(covered "x='0' y='0'><polygon points='0,0 70,0 0,70'/>")" = '####../###.../##..../#.....' ]
    [ "$(covered "x='8' y='24'><polyline points='0,0 80,0'/>")" = '....../######/....../......' ]
    [ "$(covered "x='0' y='0' width='64' height='64'><ellipse/>")" = '.##.../####../####../.##...' ]
    [ "$(covered "x='32' y='0' width='48' height='16' rotation='90'>")" = '.#..../.#..../.#..../......' ]
}

@test "a tile object hangs from its tileset's alignment" {
    needs_reader
    chest=$(object "gid='2' x='32' y='16' width='16' height='16'>")
    [ "$(wide_map "$chest" | tiles_of --blocked P)" = '..#.../....../....../......' ]
    wide_map "$chest" "objectalignment='topleft'" >map.tmx
    [ "$(tiles_of --blocked P map.tmx)" = '....../..#.../....../......' ]
    again map.tmx | jq -e '.tilesets[0].objectalignment == "topleft" and .layers[1].objects[0].y == 16'
}

@test "an object takes its tile, and so its class, from a template" {
    needs_reader
    echo "<tileset name='t' tilewidth='16' tileheight='16' tilecount='4' columns='4'>
        <image source='t.png' width='64' height='16'/><tile id='1' type='mark'/></tileset>" >t.tsx
    echo "<template><tileset firstgid='5' source='t.tsx'/>
        <object name='chest' gid='6' width='16' height='16'/></template>" >chest.tx
    wide_map "$(object "template='chest.tx' x='32' y='32'>")" |
        sed "/<tileset/d; s|<image.*|<tileset firstgid='1' source='t.tsx'/>|" >map.tmx
    wgen-import tiled -q map.tmx | wgen-export json |
        jq -e '.tables | [.art_object[].gid] == [2] and [.mark[] | [.x, .y, .what]] == [[2, 1, "chest"]]'
}

@test "a group's name reaches the layers of its subgroups" {
    needs_reader
    [ "$(wide_map "<group name='Walls'>$(lone_tile)<group name='Inner'>$(lone_tile '' 0,0,2)</group></group>" |
        tiles_of --blocked Walls)" = '#.#.../....../....../......' ]
}

@test "a mark has its own properties as columns, and its tile's" {
    needs_reader
    wide_map "$(object "gid='2' x='32' y='32' width='16' height='16'>
            <properties><property name='Gold' type='int' value='50'/></properties>")" '' \
        "<tile id='1' type='mark'><properties><property name='what' value='chest'/></properties></tile>" |
        wgen-import tiled -q | wgen-export json | jq -e '.tables.mark | map([.what, .gold]) == [["chest", 50]]'
}

@test "a collection's tiles may be in any order, and parts of an image" {
    needs_reader
    echo "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='c'>
        <tile id='1' type='blocked' x='16' y='0' width='16' height='16'><image source='t.png' width='64' height='16'/></tile>
        <tile id='0'><image source='a.png' width='16' height='16'/></tile></tileset>
        <layer name='G'><data encoding='csv'>1,2</data></layer></map>" >map.tmx
    [ "$(tiles_of map.tmx)" = '.#' ]
    again map.tmx | jq -e '.tilesets[0] | .tilewidth == 16 and
        (.tiles | sort_by(.id) | map([.image, .x, .width])) == [["a.png", null, null], ["t.png", 16, 16]]'
}

@test "hidden things, the order of drawing, images and animations are kept" {
    needs_reader
    wide_map "$(lone_tile "visible='0'")<imagelayer name='Sky' parallaxx='0.5'><image source='sky.png'/></imagelayer>
        <objectgroup name='P' draworder='index'><object id='4' gid='2' x='8' y='16' visible='0'/></objectgroup>" '' \
        "<tile id='0'><animation><frame tileid='3' duration='90'/></animation></tile>" | again |
        jq -e '.tilesets[0].tiles[0].animation == [{tileid: 3, duration: 90}] and .layers[1].visible == false and
            (.layers[2] | [.image, .parallaxx]) == ["sky.png", 0.5] and
            (.layers[3] | [.draworder, .objects[0].id, .objects[0].visible]) == ["index", 4, false]'
}

@test "edits to a designer's art are kept" {
    needs_reader
    wide_map "$(object "gid='2' x='32' y='32' width='16' height='16'>")" | again |
        jq '.layers[0].data[0] = 3 | .layers[1].objects[0].x = 64' | again |
        jq -e '[.layers[0].data[0], .layers[1].objects[0].x] == [3, 64]'
}

@test "a layer added to a generated map is kept" {
    needs_reader
    small_level | wgen-export tiled --tile-size 4 |
        jq '.layers += [{type: "objectgroup", name: "Notes", objects: [{id: 90, name: "secret", x: 3, y: 5}]}]' |
        again | jq -e '.layers[] | select(.name == "Notes").objects | map([.name, .x, .y]) == [["secret", 3, 5]]'
}

@test "a map that was resized keeps its world, moved along" {
    needs_reader
    wgen-tiles -s 3 --size 48 >level.wgen
    wgen-export json level.wgen >level.json
    wgen-export tiled --tile-size 2 level.wgen | jq '.height += 1 |
        (.layers[] | select(.data)) |= (.height += 1 | .data = .data[:48] + .data) | .layers[].objects[]?.y += 2' |
        wgen-import tiled | wgen-export json | jq -e --slurpfile was level.json '.seed == "3" and
            .layers.tile[48:] == $was[0].layers.tile and .layers.zone[48:] == $was[0].layers.zone and
            [.tables | .mark[], .piece[] | .y - 1] == [$was[0].tables | .mark[], .piece[] | .y]'
}

@test "rooms and doors are objects, whose edits come back" {
    needs_reader
    wgen-plan -s 2 | wgen-tiles - >level.wgen
    wgen-export json level.wgen >level.json
    wgen-export tiled --tile-size 2 -o level.tmj level.wgen
    for table in room door; do
        jq -e --arg table "$table" --slurpfile level level.json '
            [.layers[] | select(.name == $table + "s").objects[] | select(.type == $table and .width > 0) |
                .properties | from_entries.id] | length > 3 and . == [$level[0].tables[$table][].id]' level.tmj
    done
    [ "$(wgen-import tiled level.tmj | hash_of)" = "$(hash_of level.wgen)" ]
    jq '(.layers[] | select(.name == "doors").objects[0].properties[] | select(.name == "lock").value) = 9' \
        level.tmj | wgen-import tiled | wgen-export json | jq -e '.tables.door[0].lock == 9'
}

@test "roofs are a layer of their own, over just the buildings" {
    needs_reader
    { small_level | sed '$d' && printf '%s\n' 'layer building u32' '0 0 0 0' '0 1 1 0'{,} '0 0 0 0' end; } >level.wgen
    wgen-export tiled --tile-size 4 -o level.tmj level.wgen
    jq -e '.layers[] | select(.name == "roofs").data | [range(16) as $cell | select(.[$cell] > 0) | $cell] ==
        [5, 6, 9, 10] and (unique | length) == 5' level.tmj
    jq '(.layers[] | select(.name == "roofs").visible) = false' level.tmj >hidden.tmj
    [ "$(wgen-import tiled hidden.tmj | hash_of)" = "$(hash_of level.wgen)" ]
}
