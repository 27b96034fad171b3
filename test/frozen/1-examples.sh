#!/usr/bin/env bash
# Every example of release 1's manual, as it was printed. Run it in an empty folder.
set -e -o pipefail
top=$PWD

page() {
    echo "$1" >&2
    mkdir "$top/$1"
    cd "$top/$1"
}

page wgen-atlas.1
wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect > world.wgen
wgen-atlas -o atlas --width 1600 world.wgen
wgen-tiles --node all --kit cavern world.wgen > caves.wgen
wgen-atlas -o caves --width 1600 --level-width 600 world.wgen caves.wgen

page wgen-batch.1
wgen-batch --seeds 1..20 -o maps \
    'wgen-nodes -s {seed} | wgen-prune | wgen-connect --locks 2'
best=$(jq -rs 'max_by(.loops).file' maps/manifest.jsonl)
wgen-render "maps/$best" -o best.png

page wgen-cat.1
wgen-nodes --seeds 1..9 -b | gzip > nine.wgen.gz
wgen-cat --world 3 --text nine.wgen.gz | head
wgen-cat nine.wgen.gz -o 'maps/{seed}.wgen'

page wgen-check.1
wgen-nodes --seeds 1..100 | wgen-prune | wgen-connect | wgen-check -q
wgen-nodes -s 7 | wgen-prune | wgen-connect | grep -v '^link .* gate' |
    wgen-check || echo "exit status $?"

page wgen-climate.1
wgen-sphere -s 7 --size 96 | wgen-plates > planet.wgen
wgen-climate planet.wgen | wgen-render --layer biome > biomes.png
wgen-climate --warmth -20 planet.wgen | wgen-render > icy.png
wgen-climate --warmth 10 --wetness 8 planet.wgen | wgen-render > desert.png
cat > biomes.csv <<END
name,on,colour,koppen,rain
fungus,land,#8a4fa8,A/C,1200..
waste,land,#b5a58a
brine,sea,#1d5c63
END
wgen-climate --biomes biomes.csv planet.wgen | wgen-info

page wgen-coast.1
wgen-tiles -s 7 --kit shore > shore.wgen
wgen-coast shore.wgen | wgen-render --width 640 > swim.png
wgen-coast --travel walk shore.wgen | wgen-check --pass |
    wgen-render --width 640 > walk.png
wgen-coast --stop-after distance shore.wgen |
    wgen-render --layer coast-distance --width 640 > distance.png
cat > tower.txt <<'END'
..WWWWWWWWWWWWWWWWWWW
..WWWWWWWWWW#####WWWW
...WWWWWWWWW+:::#WWWW
..WWWWWWWWWW#####WWWW
.WWWWWWWWWWWWWWWWWWWW
END
wgen-import ascii --zone '#+:' tower.txt | wgen-coast --pad 3 |
    wgen-render --format ascii

page wgen-connect.1
wgen-nodes -s 7 | wgen-prune | wgen-connect --gates 1 --locks 2 > quest.wgen
wgen-check quest.wgen
wgen-render --width 640 quest.wgen > quest.png
wgen-nodes -s 7 --envs 1x1 --nearest 0 | wgen-connect | grep -c repair

page wgen-cookbook.7
wgen-tiles -s 7 --size 48 | wgen-export tiled -o level.tmj
wgen-import tiled level.tmj | wgen-connect | wgen-export tiled -o new.tmj
wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-export --y-up -o map.json

wgen-sphere -s 7 --size 64 | wgen-climate | wgen-rivers > planet.wgen
wgen-export -o globe.glb planet.wgen
wgen-export cubemap -o cubemap.png planet.wgen
wgen-export -o height.tif planet.wgen
wgen-export --layer biome -o biome.tif planet.wgen
wgen-export -o world.geojson planet.wgen

wgen-crop --span 20 --size 257 planet.wgen > land.wgen
wgen-export -o terrain.glb land.wgen
wgen-export raw16 --for godot -o godot.r16 land.wgen
wgen-export raw16 --for unity -o unity.raw land.wgen
wgen-export png16 --for godot --layer biome -o godot-paint.png land.wgen
wgen-export png16 --for unity --layer biome -o unity-paint.png land.wgen
wgen-export png16 --for unreal -o unreal.png land.wgen
wgen-export png16 --for unreal --layer biome -o paint.png land.wgen

page wgen-crop.1
wgen-sphere -s 7 --size 96 | wgen-plates | wgen-climate | wgen-rivers > planet.wgen
wgen-crop --size 256 planet.wgen | wgen-render > mouth.png
wgen-crop --at -60,12.5 --span 2000 --size 320x180 planet.wgen | wgen-render > region.png
wgen-crop --span 10 --size 257 planet.wgen | wgen-export png16 -o terrain.png
wgen-nodes planet.wgen | wgen-crop --node 3 --span 15 --size 256 | wgen-render > place.png

page wgen-export.1
wgen-tiles -s 7 --size 48 > level.wgen
wgen-export -o level.tmj level.wgen
wgen-export csv --table mark -o marks.csv level.wgen
wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-export json > map.json
wgen-render --width 128 -o art.png level.wgen
cat > art.rules <<END
image art.png 16x16
tile floor   0*8 1 2
tile blocked 8
edge blocked s   9 turned
edge blocked s,e 10 turned
tile shallow 16
tile deep    17
END
wgen-export tiled --tileset art.rules -o mine.tmj level.wgen
wgen-sphere -s 7 --size 64 | wgen-climate | wgen-rivers > planet.wgen
wgen-export -o planet.geojson planet.wgen
wgen-export -o planet.glb planet.wgen
wgen-export cubemap -o 'planet-{face}.png' planet.wgen
wgen-crop --size 129 planet.wgen | wgen-export raw16 --for unity -o land.raw

page wgen-import.1
printf '%s\n' name,x,y Ash,0,0 Birch,40,10 Cedar,15,35 > towns.csv
wgen-import points towns.csv | wgen-nodes - | wgen-prune | wgen-connect |
    wgen-render > towns.png
printf '%s\n' '#######' '#..#..#' '#######' > cells.txt
wgen-import ascii cells.txt | wgen-coast | wgen-render --format ascii
wgen-tiles -s 7 --size 48 | wgen-export tiled -o level.tmj
wgen-import tiled level.tmj | wgen-check
wgen-sphere -s 7 --size 64 | wgen-export png16 -o heights.png
wgen-import heightmap heights.png --range -7000,5000 --size 64 |
    wgen-climate | wgen-render > painted.png
wgen-import mask heights.png --size 64 | wgen-sphere -s 8 - > raised.wgen

page wgen-info.1
wgen-nodes --seeds 1..50 | wgen-prune | wgen-connect |
    wgen-info --json | jq -rs 'max_by(.diameter).seed'
wgen-tiles -s random --kit shore | wgen-coast > level.wgen
sh -c "$(wgen-info --history level.wgen)" | cmp - level.wgen

page wgen-kit.5
cat > cellar.kit <<'EOF'
kit cellar
size 64x48
box 16
tile . floor floor
tile % rock blocked
tile # wall blocked
tile O pillar blocked
passage built wall wall
socket-type door glyph +

piece hall weight 2
draw
####++####
#........#
+..O..O..+
+........+
#........#
####++####
end

piece bend
draw
#####
#...+
#...+
#..##
#++#
end

piece store max 3
draw
######
+....#
+....#
######
end
slot treasure wall

group lair boss
piece throne-room group lair
draw
############
#..........#
#..........#
#..O....O..#
#..........#
#..O....O..#
#..........#
#####++#####
end
slot boss
slot loot
slot guard
EOF
wgen-tiles --lint cellar.kit
wgen-tiles -s 1 --kit cellar.kit --boss --bind boss=ogre |
    wgen-render -o cellar.png
cat > drift.kit <<'EOF'
tile . void floor
tile # hull blocked
background void
gaps background
passage none

piece wedge
polygon hull 0,0 9,-3 9,3
socket edge 2
socket 4.5 1.5 108

piece asteroid
recipe boulder size 6..12
EOF
wgen-tiles -s 1 --kit drift.kit | grep '^piece'

page wgen-looks.5
cat > dusk.looks <<'END'
thing lantern grow=10
glow 1*70 0 0 180 180
line #403830 10 0 40 0 -20
ball 1*120 0 -30 22 26
END
cat > dusk.palette <<'END'
name  colour  look
grass #6c5890
tree  #ffc860 lantern
END
wgen-tiles -s 7 --kit wilds | wgen-render --width 640 \
    --palette dusk.palette --looks dusk.looks > dusk.png

page wgen-nodes.1
wgen-nodes -s 7 --layout organic --envs forest:20,desert:12,swamp |
    wgen-prune | wgen-connect | wgen-render --width 640 > island.png
printf '%s\n' name,x,y Ash,0,0 Birch,9,2 Cedar,4,8 Elm,15,9 > towns.csv
wgen-import points towns.csv | wgen-nodes - | wgen-prune |
    wgen-connect | grep '^link'
wgen-sphere -s 7 --size 64 | wgen-nodes --count 60 - | wgen-prune |
    wgen-connect > world.wgen

page wgen-plates.1
wgen-sphere -s 7 --size 128 | wgen-plates -o planet.wgen
wgen-info --earth planet.wgen
wgen-render --layer plate --width 512 -o plates.png planet.wgen
wgen-sphere -s 7 --size 128 |
    wgen-plates -s 2 --plates 30 --activity 180 | wgen-check

page wgen-prune.1
wgen-nodes -s 7 --nearest 8 --radius 0 > web.wgen
wgen-prune web.wgen | wgen-info | grep -E '^(links|loops)'
wgen-prune --min-angle 45 --detour 2 web.wgen | wgen-connect |
    wgen-check --pass | wgen-render --width 640 > sparse.png

page wgen-render.1
wgen-sphere -s 7 --size 96 | wgen-climate | wgen-rivers > planet.wgen
wgen-render --projection globe --width 600 planet.wgen -o globe.png
wgen-render --style chart --width 1000 planet.wgen -o chart.png
wgen-render --layer rain --width 800 planet.wgen -o rain.png
wgen-sphere --seeds 1..8 --size 48 | wgen-render --sheet -o seeds.png
cat > red.palette <<END
name  colour   at
land  #8a3b1e  0
land  #e8b98a  4000
sea   #2a1410
END
wgen-render --style relief --palette red.palette planet.wgen -o red.png

page wgen-rivers.1
wgen-sphere -s 7 --size 96 | wgen-plates | wgen-climate > climate.wgen
wgen-rivers climate.wgen | wgen-check --pass | wgen-render > planet.png
wgen-rivers --erosion 30 --lakes 500 climate.wgen | wgen-info

page wgen-sphere.1
wgen-sphere -s 7 --size 128 -o planet.wgen
wgen-check planet.wgen
wgen-render --width 512 -o planet.png planet.wgen
wgen-sphere -s 7 --size 128 --continents 1 -o pangaea.wgen
wgen-sphere -s 7 --size 128 --land 15 --continents 20 \
    --balance 10 --warp 180 --island-density 300 -o archipelago.wgen
wgen-sphere -s 7 --size 128 --regions 21 --warp 0 -o plain.wgen
wgen-sphere -s 8 --relief 150 -o higher.wgen planet.wgen

page wgen-tiles.1
wgen-tiles -s 7 --boss --bind boss=dragon,loot=hoard | grep '^mark'
wgen-tiles -s 7 --boss --site lich-tomb | wgen-render -o crypt.png
wgen-tiles --seeds 1..4 --kit town --palette desert |
    wgen-render --sheet --width 800 -o towns.png
wgen-nodes -s 7 --count 12 | wgen-prune | wgen-connect > world.wgen
wgen-tiles --node all world.wgen | wgen-coast > levels.wgen
cat world.wgen levels.wgen | wgen-check -q

page wgen.5
wgen-nodes -s 7 | awk '
    $1 == "table" && $2 == "node" { $0 = $0 " gold:u32" }
    $1 == "node" { $0 = $0 " " ($5 == "desert" ? 50 : 10) }
    { print }' | wgen-prune | wgen-connect | wgen-export csv --table node

page wgen.7
wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-render > overworld.png
wgen-tiles -s 7 --kit shore | wgen-coast | wgen-render > level.png
wgen-sphere -s 7 --size 128 | wgen-render > planet.png
wgen-sphere -s 7 --size 128 | wgen-plates | wgen-climate | wgen-rivers |
    wgen-nodes --count 60 - | wgen-prune | wgen-connect > world.wgen
wgen-tiles --node 42 world.wgen | wgen-coast | wgen-export tiled -o town.tmj
