#!/usr/bin/env bats
# The real programs read our files, and their values are compared with ours.
load ../common
load ../rooms
load ../tiled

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
        wgen-render --bare --width 512 -o ours.png level.wgen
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

@test "tiles that are not square turn with their rooms too" {
    make_rooms rooms
    judge make_noise rooms/stone.png
    tall='<tileset firstgid="17" name="tall" tilewidth="8" tileheight="16" tilecount="8" columns="4">'
    tall+='<image source="stone.png" width="32" height="32"/></tileset>'
    for room in hall bend lair; do
        sed -i "s|stone.tsx\"/>|&$tall|; s/2684354576/18/g" "rooms/$room.tmx"
        sed '/type="s/d' "rooms/$room.tmx" >rooms/bare.xml
        tmxrasterizer rooms/bare.xml "$room.png"
    done
    wgen-import kit rooms/*.tmx -o rooms.kit
    wgen-tiles -s 1 --kit rooms.kit --size 128 >level.wgen
    wgen-export json level.wgen >level.json
    wgen-export tiled -o level.tmj level.wgen
    jq -e 'any(.layers[]; .name == "Decor (turned)")' level.tmj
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

@test "offsets, tints, alignment, hiding and the order of drawing look the same after a round trip" {
    judge make_noise t.png
    tile="gid='2' width='16' height='16'"
    wide_map "$(lone_tile "offsetx='37' offsety='16' tintcolor='#ff8040'")<objectgroup name='P' draworder='index'>
        <object id='1' gid='3' x='32' y='36' width='16' height='16'/><object id='2' $tile x='32' y='32'/>
        <object id='3' $tile x='64' y='16' visible='0'/></objectgroup>" "objectalignment='center'" |
        sed "s/columns='4'/columns='2'/; s/width='64' height='16'/width='32' height='32'/" >map.tmx
    tiled --export-map tmx map.tmx saved.tmx
    wgen-import tiled saved.tmx | wgen-export tiled -o after.tmj
    tmxrasterizer map.tmx before.png
    tmxrasterizer after.tmj after.png
    cmp before.png after.png
}

@test "Tiled's own example maps look the same after a round trip" {
    examples=/usr/share/doc/tiled/examples
    [ -f "$examples/desert.tmx" ] || skip 'Tiled was installed without its examples'
    for map in desert sewers perspective_walls rpg/island; do
        echo "$map"
        wgen-import tiled -q "$examples/$map.tmx" | wgen-export tiled -o after.tmj
        tmxrasterizer "$examples/$map.tmx" before.png
        tmxrasterizer after.tmj after.png
        cmp before.png after.png
    done
}

@test "a tileset that Tiled saved, in either form, is laid alike and reads back" {
    judge make_noise w.png
    wang_tileset corner >drawn.tsx
    tiled --export-tileset tsx drawn.tsx saved.tsx
    tiled --export-tileset json drawn.tsx saved.tsj
    wgen-tiles -s 7 --size 48 >level.wgen
    for form in tsx tsj; do
        wgen-export tiled --tileset "saved.$form" -o level.tmj level.wgen
        draw_tiles level.tmj "$form.png"
        tiled --export-map tmx level.tmj level.tmx
        [ "$(wgen-import tiled level.tmx | hash_of)" = "$(hash_of level.wgen)" ]
    done
    cmp tsx.png tsj.png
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

@test "heights that GDAL wrote come in alike, whatever their type, layout and compression" {
    awk 'BEGIN { print "ncols 40\nnrows 35\nxllcorner 500000\nyllcorner 5000000\ncellsize 30\nNODATA_value -1"
        for (i = 0; i < 1400; i++) print i == 420 ? -1 : 300 + i % 40 * 7 + int(i / 40) * 2 }' >survey.asc
    seq 0 1399 | jq -s 'map(300 + . % 40 * 7 + (. / 40 | floor) * 2)' >wanted.json
    while read -r name options; do
        echo "$name"
        # shellcheck disable=SC2086
        gdal_translate -q -a_srs EPSG:32632 $options survey.asc "$name"
        wgen-import heightmap "$name" | wgen-export json | jq -e --slurpfile wanted wanted.json '
            ([.layers.height, $wanted[0]] | transpose | all(.[0] - .[1] | fabs < 0.01)) and
            .settings["span-km"] == "1.2" and (.settings.latitude | tonumber - 45.15 | fabs < 0.2)'
    done <<END
plain.tif -ot Int16
tiled.tif -ot Float32 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co COMPRESS=DEFLATE -co PREDICTOR=3
lzw.tif -ot Int32 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG
big.tif -ot Float64 -co BIGTIFF=YES -co COMPRESS=ZSTD
cloud.tif -ot Float32 -of COG -co COMPRESS=LERC
scaled.tif -ot UInt16 -scale 0 1000 1000 11000 -a_scale 0.1 -a_offset -100 -a_nodata 0
grid.asc -of AAIGrid
esri.bil -of EHdr -ot Int16
envi.dat -of ENVI -ot Float32
END
}

@test "a regional GeoTIFF goes back to where it came from, in its own coordinate system" {
    wgen-crop --size 40 --span 300 "$PLANET.wgen" | wgen-export -o local.tif
    place() { gdalinfo -json "$1" | jq -c '[.cornerCoordinates, .wgs84Extent]'; }
    while IFS='|' read -r system corners; do
        # shellcheck disable=SC2086
        gdal_translate -q -a_srs "$system" -a_ullr $corners -mo AREA_OR_POINT=Point local.tif theirs.tif
        wgen-import heightmap theirs.tif | wgen-climate | wgen-export -o ours.tif
        [ "$(place ours.tif)" = "$(place theirs.tif)" ]
        [ "$(gdalsrsinfo -o proj4 ours.tif)" = "$(gdalsrsinfo -o proj4 theirs.tif)" ]
    done <<END
EPSG:32632|500000 5001200 501200 5000000
EPSG:4269|-120.5 46 -120 45.5
EPSG:2227|6000000 2104000 6004000 2100000
+proj=laea +lat_0=52 +lon_0=10 +x_0=4321000 +y_0=3210000 +ellps=GRS80|4321000 3214000 4325000 3210000
END
}

@test "a planet that GDAL saves again, and RAW that it opens by our header, keep their heights" {
    wgen-export -o ours.tif "$PLANET.wgen"
    gdal_translate -q -co COMPRESS=DEFLATE -co TILED=YES ours.tif theirs.tif
    [ "$(wgen-import heightmap theirs.tif | wgen-info --hash)" = "$(wgen-import heightmap ours.tif | wgen-info --hash)" ]
    wgen-export -o crop.r16 "$PLANET-crop.wgen"
    gdal_translate -q -unscale -ot Float32 crop.r16 crop.tif
    wgen-import heightmap crop.tif | wgen-export json | jq -e --slurpfile crop "$PLANET-crop.json" '
        ([.layers.height, $crop[0].layers.height] | transpose | all(.[0] - .[1] | fabs < 0.2)) and
        .settings["span-km"] == "3000"'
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
