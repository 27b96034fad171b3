#!/usr/bin/env bats
# The real programs read our files, and their values are compared with ours.
load ../common
load ../rooms

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export PLANET=$PWD/planet QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$PWD XDG_CONFIG_HOME=$PWD
    chmod 700 .
    wgen-sphere -s 7 --size 64 | wgen-plates | wgen-climate | wgen-rivers |
        wgen-nodes --count 60 - | wgen-prune | wgen-connect >planet.wgen
    wgen-export json planet.wgen >planet.json
    wgen-crop --span 3000 --size 64 planet.wgen >planet-crop.wgen
    wgen-export json planet-crop.wgen >planet-crop.json
}

judge() { /usr/bin/python3 "$BATS_TEST_DIRNAME/judge.py" "$@"; }
draw_tiles() { tmxrasterizer --hide-layer marks --hide-layer exits "$@"; }

# ask FILE.geojson SQL: the first row of GDAL's answer, where the layer is named as the file is.
ask() { ogr2ogr -f CSV /vsistdout/ -dialect sqlite -sql "$2" "$1" | sed -n '2s/"//gp;2q' | tr -d '\r'; }

@test "Tiled draws every kit's level as we mean it, and like our picture" {
    for kit in crypt shore cavern wilds reef; do
        echo "$kit"
        wgen-tiles -s 7 --kit "$kit" --size 64x48 | wgen-coast >level.wgen
        wgen-export tiled --tile-size 8 -o level.tmj level.wgen
        draw_tiles level.tmj tiled.png
        judge check_tiles level.tmj tiled.png
        wgen-render --width 512 -o ours.png level.wgen
        judge check_likeness tiled.png ours.png 22
    done
}

@test "a level that Tiled saves again, in either form, reads back the same" {
    wgen-tiles --node 3 "$PLANET.wgen" | wgen-coast >level.wgen
    wgen-export tiled --tile-size 4 -o level.tmj level.wgen
    for form in tmx json; do
        tiled --export-map "$form" level.tmj "saved.$form"
        [ "$(wgen-import tiled "saved.$form" | wgen-info --hash)" = "$(wgen-info --hash level.wgen)" ]
    done
}

@test "Tiled draws the user's own tileset as its rules say" {
    judge make_noise tiles.png
    printf '%s\n' 'image tiles.png 8' 'tile floor 0 1 2' 'tile blocked 3' 'tile shallow 4' \
        'tile deep 5' 'edge blocked n 6 turned' 'edge blocked n,w 7 turned' >rules.txt
    wgen-tiles -s 7 --size 48 | wgen-export tiled --tileset rules.txt -o level.tmj
    draw_tiles level.tmj tiled.png
    judge check_tiles level.tmj tiled.png
}

@test "rooms from Tiled come out pixel for pixel, in all eight poses" {
    make_rooms rooms
    judge make_noise rooms/stone.png
    for room in hall bend lair; do
        sed '/type="s/d' "rooms/$room.tmx" >rooms/bare.tmx
        tmxrasterizer rooms/bare.tmx "$room.png"
    done
    rm rooms/bare.tmx
    wgen-import kit rooms/*.tmx -o rooms.kit
    wgen-tiles -s 1 --kit rooms.kit --size 128 >level.wgen
    wgen-export json level.wgen >level.json
    wgen-export tiled -o level.tmj level.wgen
    draw_tiles level.tmj level.png
    judge check_rooms level.json level.png
}

@test "an imported map exports to the picture that Tiled drew of it" {
    make_rooms .
    judge make_noise stone.png
    sed -i '/type="s/d' hall.tmx
    tiled --export-map json hall.tmx hall.tmj
    tmxrasterizer hall.tmx before.png
    wgen-import tiled hall.tmj | wgen-export tiled -o after.tmj
    tmxrasterizer after.tmj after.png
    judge check_likeness before.png after.png 0
}

@test "GDAL finds heights and biomes at their places" {
    wgen-export geotiff --width 4096 -o height.tif "$PLANET.wgen"
    gdalinfo -json height.tif | jq -e '.stac["proj:epsg"] == 4326 and .bands[0].type == "Float32" and
        .geoTransform == [-180, 360 / 4096, 0, 90, 0, -360 / 4096]'
    judge check_geotiff "$PLANET.json" height.tif height 30 # metres: a pixel is 1/16 of a cell
    wgen-export geotiff --width 2048 --layer biome -o biome.tif "$PLANET.wgen"
    gdalinfo -json biome.tif | jq -e '.bands[0].colorInterpretation == "Palette"'
    judge check_geotiff "$PLANET.json" biome.tif biome 0
}

@test "GDAL holds every feature valid, and the polygons cover the land" {
    wgen-export geojson -o world.geojson "$PLANET.wgen"
    [ "$(ask world.geojson 'select count(distinct feature), min(ST_IsValid(geometry)),
        sum(feature = '\'place\'') from world')" = 5,1,60 ]
    [ "$(ask world.geojson "select count(*) from world place, world land where land.feature = 'land'
        and place.feature = 'place' and ST_Contains(land.geometry, place.geometry)")" -eq 60 ]
    gdal_rasterize -q -where "feature = 'land'" -burn 255 -ot Byte -te -180 -90 180 90 -ts 2048 1024 \
        world.geojson land.tif
    gdal_translate -q land.tif land.png
    judge check_land "$PLANET.json" land.png
}

@test "GDAL saves the features as a GeoPackage, with the places' ids" {
    printf '%s\n' fid,geom,lon,lat 1,a,10,20 2,b,30,40 >towns.csv
    wgen-import points towns.csv --onto "$PLANET.wgen" | wgen-export -o towns.geojson
    ogr2ogr -f GPKG towns.gpkg towns.geojson
    for only in '' '--only place'; do
        # shellcheck disable=SC2086
        wgen-export $only -o world.geojson "$PLANET.wgen"
        ogr2ogr -overwrite -f GPKG world.gpkg world.geojson
        [ "$(ask world.gpkg 'select count(*), count(distinct id), max(id) from world')" = \
            "$(jq '.features | length' world.geojson),60,59" ]
    done
}

@test "polygons are valid on other seeds, and on a planet of pure noise" {
    bash "$ROOT/test/sweep/geojson.sh" 12
}

@test "the glTF validator passes the globe and a terrain, and the globe is watertight" {
    export NODE_PATH=$WGEN_BUILD/npm/node_modules
    wgen-export glb --detail 40 --sea-floor -o globe.glb "$PLANET.wgen"
    [ "$(node "$BATS_TEST_DIRNAME/validate.js" globe.glb)" -eq $((12 * 40 * 40)) ]
    judge check_globe "$PLANET.json" globe.glb
    wgen-export glb -o terrain.glb "$PLANET-crop.wgen"
    [ "$(node "$BATS_TEST_DIRNAME/validate.js" terrain.glb)" -eq $((2 * 63 * 63)) ]
}

@test "netpbm reads heightmaps, masks and cubemaps with their values" {
    wgen-export png16 --range -9000,9000 -o terrain.png "$PLANET-crop.wgen"
    judge check_png16 "$PLANET-crop.json" terrain.png -9000 9000
    wgen-export png16 --for unreal --layer biome -o mask.png "$PLANET.wgen"
    judge check_masks mask-*.png
    wgen-export cubemap --layer height --width 256 -o cube.png "$PLANET.wgen"
    judge check_cubemap "$PLANET.json" cube.png
}

@test "Graphviz keeps positions, links and awkward names" {
    wgen-nodes -s 7 | wgen-prune | wgen-connect |
        awk '$1 == "table" && $2 == "node" { for (i = 3; i <= NF; i++) if ($i == "name:str") at = i - 1 }
            $1 == "node" && $2 == 5 { $at = "\"];\\N%0A<b>&amp;\\" } 1' >graph.wgen
    wgen-export json graph.wgen >graph.json
    wgen-export dot --scale 3 graph.wgen | neato -n2 -Tjson >layout.json
    judge check_graphviz graph.json layout.json
}

@test "networkx loads the graph as it is, and finds our depths" {
    wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-export json >graph.json
    judge check_networkx graph.json
    judge check_networkx "$PLANET.json"
}

@test "Godot loads a level and a heightmap" {
    wgen-tiles -s 18446744073709551615 --size 48x32 | wgen-export tiled --tile-size 4 -o level.tmj
    wgen-export raw16 --for godot --range -9000,9000 -o terrain.r16 "$PLANET-crop.wgen"
    cp "$BATS_TEST_DIRNAME/load.gd" .
    HOME=$PWD godot3-server -s load.gd >said
    [ "$(grep ^level said)" = "$(jq -r '"level 18446744073709551615 1536 \(.layers[0].data | to_entries |
        map(.value * (.key % 48 + 2 * (.key / 48 | floor))) | add) \(.tilesets[0].imagewidth)"' level.tmj)" ]
    sed -n 's/^terrain //p' said | jq -e --slurpfile crop "$PLANET-crop.json" \
        '[., $crop[0].layers.height] | transpose | length == 4096 and all(.[0] - .[1] | fabs < 0.2)'
}
