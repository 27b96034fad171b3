#!/usr/bin/env bats
# wgen-export, but for Tiled. test/interop has the real programs read these files.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-sphere -s 7 --size 32 | wgen-climate | wgen-rivers >planet.wgen
    cat >graph.wgen <<'END'
wgen 1
seed 18446744073709551615
space plane 10 20 100 50
table node id:u32 x:fix y:fix env:str name:str seed:u32 image:str
node 4 12.5 30.25 forest =1+1 4000000000 /etc/passwd
node 9 40 68 salt%20flats a"b\,%0Ac&lt; 1 -5
table link a:u32 b:u32 kind:str source:u8
link 4 9 gate 1
table piece x:fix y:fix turn:fix
piece 11 21 90
end
END
    cat >ramp.wgen <<'END'
wgen 1
seed 1
space grid 3 2
set span-km 3
table biome id:u8 name:str
biome 1 ../wood
biome 2 sand
table mark x:i32 y:i32
mark 2 0
table node id:u32 x:fix y:fix
node 0 1 0
layer height f32
-100 0 100
200 300 410
layer biome u8
1 1 2
1 2 2
layer drain u32
0 0 1
0 3 4
end
END
}

given() { cp "$BATS_FILE_TMPDIR/$1.wgen" .; }
numbers() { od -An -v -t "$1" | xargs; }

@test "json holds the whole world, a line each, with seeds as strings" {
    given graph && given ramp
    cat graph.wgen ramp.wgen | wgen-export json >both.json
    [ "$(wc -l <both.json)" -eq 2 ]
    jq -es '.[0] | .seed == "18446744073709551615" and .nodes[0].seed == "4000000000" and
        .nodes[1].name == "a\"b\\,\nc&lt;" and .links == .edges and .multigraph == false and
        .links == [{source: 4, target: 9, a: 4, b: 9, kind: "gate", _source: 1}]' both.json
    jq -es '.[1] | .layers.height == [-100, 0, 100, 200, 300, 410] and .space.width == 3 and
        .tables.biome[1] == {id: 2, name: "sand"} and .settings["span-km"] == "3"' both.json
}

@test "--y-up flips points, tiles, angles, rows and drains" {
    given graph && given ramp
    wgen-export json --y-up graph.wgen |
        jq -e '[.nodes[].y] == [59.75, 22] and .tables.piece == [{x: 11, y: 69, turn: 270}]'
    wgen-export json --y-up ramp.wgen | jq -e '.layers.height == [200, 300, 410, -100, 0, 100] and
        .tables.mark[0].y == 1 and .nodes[0].y == 1 and .layers.drain == [3, 0, 1, 3, 3, 4]'
}

@test "long tables come out the same on any number of threads" {
    given planet
    [ "$(wgen-export json -j 1 planet.wgen | cksum)" = "$(wgen-export json -j 7 planet.wgen | cksum)" ]
    awk 'BEGIN { print "wgen 1\nseed 1\nspace sphere\ntable t n:u32"
        for (i = 0; i < 140000; i++) print "t", i; print "end" }' | wgen-export csv -j 3 | tail -n +2 |
        awk '$1 != NR - 1 { exit 1 } END { exit NR != 140000 }'
}

@test "csv quotes text, and keeps formulas from running" {
    given graph && given ramp
    wgen-export csv graph.wgen >nodes.csv
    diff nodes.csv - <<'END'
id,x,y,env,name,seed,image
4,12.5,30.25,forest,'=1+1,4000000000,/etc/passwd
9,40,68,salt flats,"a""b\,
c&lt;",1,-5
END
    [ "$(wgen-export csv --table link graph.wgen | tail -1)" = 4,9,gate,1 ]
    refuses 1 'no table roads.*node, link, piece' wgen-export csv --table roads graph.wgen
    refuses 2 'one of: biome, mark' wgen-export csv <(grep -v node ramp.wgen)
}

@test "dot pins nodes, and gives Graphviz no attribute of the user's" {
    given graph
    wgen-export dot --scale 2 graph.wgen >graph.dot
    grep -F '4 [ pos="5,79.5" label="=1+1"' graph.dot
    grep -F 'label="a\"b\\,\nc&amp;lt;"' graph.dot
    grep -F '"_image"="/etc/passwd"' graph.dot
    grep -F '4 -- 9 [' graph.dot
}

@test "a plan goes out as DOT, and comes back the same" {
    wgen-import --help | grep -q '^  dot' || skip 'built without cgraph'
    wgen-plan -s 7 --floors 2 --rooms 30 >plan.wgen
    wgen-export dot plan.wgen | wgen-import dot >back.wgen
    diff <(grep -E '^(seed|room|door) ' plan.wgen) <(grep -E '^(seed|room|door) ' back.wgen)
}

@test "a no-break space in DOT is a space, unless it is quoted" {
    wgen-import --help | grep -q '^  dot' || skip 'built without cgraph'
    printf 'graph {\302\240gate --\302\240hall; hall -- "old\302\240keep" }' | wgen-import dot |
        wgen-export json | jq -e '[.tables.room[].name] == ["gate", "hall", "old\u00a0keep"]'
}

@test "raw gives a layer's cells untouched" {
    given ramp && given planet
    [ "$(wgen-export raw --layer biome ramp.wgen | numbers u1)" = '1 1 2 1 2 2' ]
    [ "$(wgen-export raw --layer drain ramp.wgen | numbers u4)" = '0 0 1 0 3 4' ]
    [ "$(wgen-export raw --layer height planet.wgen | wc -c)" -eq $((6 * 32 * 32 * 4)) ]
    refuses 1 'no layer .snow.*height, biome, drain' wgen-export raw --layer snow ramp.wgen
}

@test "raw16 spreads the heights from black to white, and says how" {
    given ramp
    [ "$(wgen-export raw16 ramp.wgen 2>said | numbers u2)" = '0 12850 25700 38550 51400 65535' ]
    grep -- '3x2, north first.*-100,410 metres' said
    [ "$(wgen-export raw16 --range 0,255 ramp.wgen 2>said | numbers u2)" = '0 0 25700 51400 65535 65535' ]
    grep clipped said
    [ "$(wgen-export raw16 -q --width 5 ramp.wgen | numbers u2 | cut -d' ' -f1-3)" = '0 6425 12850' ]
    refuses 2 'MIN below MAX' wgen-export raw16 --range 5,5 ramp.wgen
}

@test "--for picks each engine's size, row order and zero level" {
    given ramp
    wgen-export raw16 --for unity ramp.wgen 2>said | numbers u2 >samples
    [ "$(wc -w <samples)" -eq $((33 * 33)) ]
    [ "$(cut -d' ' -f1,33,1057 samples)" = '38550 65535 0' ]
    grep 'Resolution 33,.*X 2000 Y 510 Z 1000.*Y -100' said
    wgen-export raw16 --for unreal ramp.wgen 2>said | numbers u2 >samples
    [ "$(wc -w <samples)" -eq $((127 * 127)) ]
    [ "$(cut -d' ' -f64 samples)" = 32768 ]
    grep '127x127, Scale X 1587.30[0-9]* Y 793.65[0-9]* Z 160.546875' said
    refuses 2 'only 8 bits.*raw16' wgen-export png16 --for godot ramp.wgen
    refuses 2 'unity takes no terrain 512 wide.* 513,' wgen-export raw16 --for unity --width 512 ramp.wgen
}

@test "numbers that an engine's dialog would clamp are all scaled alike" {
    given ramp
    wgen-export raw16 --for godot -o near.r16 ramp.wgen 2>&1 | grep 'Range -100,410, Vertex Spacing 31.746032$'
    sed 's/span-km 3/span-km 18.9/' ramp.wgen | wgen-export raw16 --for godot -o far.r16 2>&1 |
        grep 'Range -50,205, Vertex Spacing 100; .* a unit is 2 metres'
    sed 's/span-km 3/span-km 300/' ramp.wgen | wgen-export raw16 --for unity -o far.raw 2>&1 |
        grep 'X 100000 Y 255 Z 50000;.* a unit is 2 metres'
}

@test "a layer of classes gives a mask for each, and they add up to white" {
    given ramp
    mkdir masks
    wgen-export raw16 --layer biome --width 9 -o masks/m.r16 ramp.wgen
    [ "$(echo masks/*)" = 'masks/m-sand.r16 masks/m-wood.r16 masks/m.r16 masks/m.r16.hdr' ]
    paste <(numbers u2 <masks/m-sand.r16 | tr ' ' '\n') <(numbers u2 <masks/m-wood.r16 | tr ' ' '\n') |
        awk '$1 + $2 != 65535 { exit 1 } $1 && $2 { blended++ } END { exit !blended }'
}

@test "geojson has closed rings within the map, turning the right way" {
    given planet
    wgen-export geojson --min-flow 2000 planet.wgen >planet.geojson
    jq -e 'def area: [range(length - 1) as $i | .[$i][0] * .[$i + 1][1] - .[$i + 1][0] * .[$i][1]] | add;
        [.features[].geometry | select(.type == "Polygon") | .coordinates] | length > 5 and
        all((.[0] | area > 0) and (.[1:] | all(area < 0)) and all(first == last)) and
        all(.[][][]; (.[0] | fabs) <= 180 and (.[1] | fabs) <= 90)' planet.geojson
    jq -e '[.features[].properties | select(.feature == "river").flow] | min >= 2000' planet.geojson
    jq -e '[.features[].id] | . == [range(1; length + 1)]' planet.geojson
    wgen-export geojson --only land planet.wgen | jq -e '[.features[].properties.feature] | unique == ["land"]'
}

@test "geojson cuts a link at the date line" {
    printf '%s\n' 'wgen 1' 'seed 1' 'space sphere' 'table node id:u32 x:fix y:fix' 'node 0 170 0' \
        'node 1 190 0' 'table link a:u32 b:u32' 'link 0 1' end | wgen-export geojson >line.geojson
    jq -e '.features[0].geometry.coordinates | map([first[0], last[0]]) == [[170, 180], [-180, -170]]' line.geojson
    jq -e '.features[2].geometry.coordinates == [-170, 0]' line.geojson
}

@test "glb has the chosen detail, and cubemap one file or six" {
    given planet && given ramp
    described() { tail -c +21 "$1" | head -c "$(od -An -j12 -N4 -tu4 "$1" | xargs)"; }
    wgen-export glb --detail 10 -o globe.glb planet.wgen
    described globe.glb | jq -e '[.accessors[].count] == [602, 602, 602, 3600]'
    wgen-export glb --exaggerate 2 --sea-floor -o ramp.glb ramp.wgen
    described ramp.glb | jq -e '.accessors[0] | .min == [-1000, -200, -500] and .max == [1000, 820, 500]'
    wgen-export cubemap --width 8 -o 'sky/{face}.png' planet.wgen
    [ "$(cd sky && echo *)" = 'nx.png ny.png nz.png px.png py.png pz.png' ]
    [ "$(wgen-export cubemap --width 8 planet.wgen | od -An -j16 -N8 -tu1 | xargs)" = '0 0 0 48 0 0 0 8' ]
    refuses 1 'second world' wgen-export cubemap -o '{face}.png' <(cat planet.wgen planet.wgen)
}

@test "a planet of one cell a face, or with no land, still exports" {
    for height in -5 5; do
        printf '%s\n' 'wgen 1' 'seed 1' 'space cube 1' 'layer height f32' "$height"{,,,,,} end >tiny.wgen
        for format in geotiff geojson glb cubemap png16 raw16; do
            wgen-export "$format" -o "tiny.$format" tiny.wgen
            [ -s "tiny.$format" ]
        done
        [ "$(jq '.features | length' tiny.geojson)" -eq $((height > 0)) ]
    done
}

@test "a flat map comes back from GeoTIFF with its heights, span and place" {
    given planet
    kept() { wgen-export json | jq -c '[.layers.height, .settings["span-km", "geo-edges"]]'; }
    printf '%s\n' 'ncols 3' 'nrows 2' 'xllcorner 8' 'yllcorner -0.1' 'cellsize 0.1' '1 2 3' '4 5 -6' >a.asc
    echo 'GEOGCS["WGS 84"]' >a.prj
    wgen-import heightmap -t a.asc >a.wgen
    grep -x 'set geo-edges 8,0.1,8.3,-0.1' a.wgen
    wgen-export -o a.tif a.wgen
    [ "$(wgen-import heightmap a.tif | kept)" = "$(kept <a.wgen)" ]
    wgen-crop --size 9 --span 90 --at 20,30 planet.wgen | wgen-export -o b.tif
    wgen-import heightmap -t b.tif | grep -cxE 'set (span-km 90|latitude 30)' | grep -x 2
    refuses 1 'geo-edges is not WEST' wgen-export geotiff <(sed 's/8,0.1,8.3/9,0.1,8.3/' a.wgen)
    refuses 1 'geo-keys is not a list' wgen-export geotiff <(sed 's/1024:2/1024/' a.wgen)
}

@test "a format that does not suit the world says which do" {
    given graph && given planet
    refuses 1 'tiled needs a level.* are csv, dot, json$' wgen-export tiled graph.wgen
    refuses 1 'dot needs a world with nodes.*geojson, geotiff, glb' wgen-export dot planet.wgen
    cat graph.wgen planet.wgen | wgen-export geotiff | cmp - <(wgen-export geotiff planet.wgen)
}

@test "the extension picks the format, and an option may come before its word" {
    given planet
    wgen-export -q json planet.wgen | cmp - <(wgen-export json planet.wgen)
    for pair in tif:geotiff glb:glb geojson:geojson r16:raw16 png:png16 json:json; do
        wgen-export -o "planet.${pair%:*}" planet.wgen
        wgen-export "${pair#*:}" planet.wgen | cmp - "planet.${pair%:*}"
    done
}
