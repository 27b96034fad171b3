#!/usr/bin/env bats
# wgen-crop.
load common
load geography
load table

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-sphere -s 5 --size 96 | wgen-plates >relief
    wgen-climate relief | wgen-rivers >planet
    wgen-nodes --count 150 planet | wgen-prune | wgen-connect -t >world
}

RELIEF=$BATS_FILE_TMPDIR/relief
PLANET=$BATS_FILE_TMPDIR/planet
WORLD=$BATS_FILE_TMPDIR/world

# The percent of land, and how many sides of cells the coast runs along.
coast() {
    cells "$1" height | awk -v width="$2" '
        { land[NR] = $1 > 0; sum += land[NR] }
        (NR - 1) % width { sides += land[NR] != land[NR - 1] }
        NR > width { sides += land[NR] != land[NR - width] }
        END { print 100 * sum / NR, sides + 0 }'
}

@test "drainage holds at any place, span and shape" {
    for window in '' '--span 10' '--span 0.1' '--span 20000' '--at 0,90 --span 6000' \
        '--at 180,0 --span 3000' '--at 45,35.26 --span 800' '--size 1' '--size 1x50 --span 20' \
        '--size 90x2' '--roughness 0' '--roughness 400'; do
        echo "$window"
        # shellcheck disable=SC2086 # several words
        wgen-crop --size 64 $window "$PLANET" | wgen-check --require drainage
    done
}

@test "every layer comes along, with the window's place" {
    wgen-crop --at 20,-30 --span 900 --size 30x20 -t "$PLANET" >crop
    grep -qx 'space grid 30 20' crop
    [ "$(grep -E '^set (crop|span)' crop | xargs)" = 'set crop-lon 20 set crop-lat -30 set span-km 900' ]
    diff <(wgen-info "$PLANET" | grep ^layers | sed "s|cut f32|river f32, bed f32, cover u8|") <(wgen-info crop | grep ^layers)
    [ "$(grep -c '^set promise' crop)" -eq 1 ]
}

@test "north is up, east is right, and the span is in kilometres" {
    relief 32 '-9000 + 100 * lat + 10 * lon' >slope
    wgen-crop --at 0,0 --span 2224 --size 2 --roughness 0 slope >crop
    cells crop height | awk 'BEGIN { split("-8550 -8450 -9550 -9450", wanted) }
        ($1 - wanted[NR]) ^ 2 > 25 { exit 1 }'
}

@test "a coast is a ragged coast at ten kilometres across" {
    wgen-crop --span 10 --size 128 "$RELIEF" >fine
    wgen-crop --span 10 --size 128 --roughness 0 "$RELIEF" >plain
    read -r land ragged < <(coast fine 128)
    read -r _ smooth < <(coast plain 128)
    holds "$land > 3 && $land < 97 && $ragged > 1.3 * $smooth"
}

@test "a low coast beside a deep sea does not follow the planet's cells" {
    relief 32 '(lon < 0 ? 2 : -3000)' >cliff
    for roughness in 0 100; do
        wgen-crop --at 0,0 --span 1500 --size 128 --roughness "$roughness" cliff >crop
        # Over how many columns the shore wanders.
        cells crop height | awk '$1 > 0 { width[int((NR - 1) / 128)]++ }
            END { for (row in width) seen[width[row]]; for (column in seen) count++; print count }'
    done >columns
    holds "$(head -n 1 columns) == 1 && $(tail -n 1 columns) >= 5"
}

@test "classes keep to the new coast" {
    cells <(wgen-crop --span 200 --size 64 "$PLANET") height koppen current_east_jan |
        awk '($1 > 0) != ($2 > 0) || ($1 > 0 && $3 != 128) { exit 1 }'
}

@test "the largest river keeps its flow, and runs lower than the land beside it" {
    wgen-crop --span 600 --size 96 "$PLANET" >crop
    flow=$(fact largest_flow "$PLANET")
    holds "($(fact largest_flow crop) / $flow - 1) ^ 2 < 0.04"
    cells crop height flow | awk -v least="$flow" '{ height[NR] = $1; flow[NR] = $2 }
        END { for (c = 200; c < NR - 200; c++) if (flow[c] > least / 2) {
                  cells++; low += 4 * height[c] <= height[c - 2] + height[c + 2] + height[c - 192] + height[c + 192] }
              print low, cells; exit !(cells > 20 && low > .8 * cells) }'
}

@test "half a river's layers are dropped, not left pointing at the cube" {
    wgen-sphere -s 1 --size 8 | wgen-climate | wgen-rivers -t | sed 's/^layer flow/layer other/' |
        wgen-crop --size 4 >crop
    grep -q '^layer other' crop
    run -1 grep -E '^layer (drain|lake)' crop
}

@test "the places in the window come along, in its coordinates" {
    cp "$WORLD" world
    at=$(awk '$1 == "node" && $2 == 9 { print $3 "," $4 }' world)
    wgen-crop --at "$at" --span 5000 --size 60x40 world >crop
    grep -q '^node 9 30 20 ' crop
    grep -q '^route ' crop
    [ "$(grep -c '^node ' crop)" -lt 150 ]
    wgen-check -q crop
    wgen-render --width 120 crop >crop.png
}

@test "a place is found by its name, and its routes still end at it" {
    cp "$WORLD" world
    # shellcheck disable=SC2016 # an awk program
    read -r id name < <(each node '$c["port"] && $c["name"] !~ /["%]/ { print $2, $c["name"] }' <world)
    wgen-crop --node "$name" --span 12000 --size 200 world >crop
    grep -q "^node $id 100 100 " crop
    grep -qE "^route ($id [0-9]+|[0-9]+ $id) [0-9]+ 100 100$" crop
    refuses 1 'no node Atlantis' wgen-crop --node Atlantis world
    refuses 1 'run wgen-nodes first' wgen-crop --node 1 "$PLANET"
    refuses 2 'not both' wgen-crop --node 1 --at 0,0 world
}

@test "a place has level, dry ground, and so has its road" {
    # shellcheck disable=SC2016 # an awk program
    for id in $(each node '!$c["port"] { print $2 }' <"$WORLD" | head -n 12); do
        cells <(wgen-crop --node "$id" --span 0.4 --size 21 "$WORLD") height lake river | awk '
            { height[NR] = $1; wet += $1 <= 0 || $2 > 0.02 || $3 > 0 }
            (NR - 1) % 21 { steep += ($1 - height[NR - 1]) ^ 2 > (19 * 0.14) ^ 2 }
            END { print steep, wet; exit !(NR == 441 && steep < 44 && wet < 220) }'
    done
    # shellcheck disable=SC2016
    at=$(each route '$c["step"] == 2 { print $c["x"] "," $c["y"]; exit }' <"$WORLD")
    wgen-crop --at "$at" --span 0.2 --size 41 -t "$WORLD" >crop
    road=$(awk '$1 == "cover" && $3 == "road" { print $2 }' crop)
    [ "$(cells crop cover | grep -cx "$road")" -ge 41 ]
}

@test "a port is on the shore at every zoom, and is not moved" {
    # shellcheck disable=SC2016 # an awk program
    each node '$c["port"] { print $2, $c["x"], $c["y"] }' <"$WORLD" | head -n 4 >ports
    wgen-cat -b "$WORLD" >world
    while read -r id lon lat; do
        for span in 0.1 3 100; do
            wgen-crop --node "$id" --span "$span" --size 15 -t world >crop
            [ "$(grep '^set crop-' crop | xargs)" = "set crop-lon $lon set crop-lat $lat" ]
            cells crop height | awk '{ sea += $1 <= 0 } NR == 113 { dry = $1 > 0 } END { exit !(dry && sea) }'
        done
    done <ports
}

@test "what cannot be cropped is refused" {
    refuses 2 'latitude' wgen-crop --at 10,100 "$RELIEF"
    refuses 1 'lower --span' wgen-crop --span 30000 "$RELIEF"
    wgen-crop --size 4 "$RELIEF" >crop
    refuses 1 'run wgen-sphere first' wgen-crop crop
}

@test "cover follows the water, the slope and a table of one's own" {
    cat >mine.csv <<-EOF
		name,on,slope,plant,plants
		water,sea
		water,lake
		water,river
		cliff,land,10..
		orchard,land,,apple,100
	EOF
    wgen-crop --at "$(greatest "$PLANET" height)" --span 3 --size 60 --cover mine.csv -t "$PLANET" >crop
    cells crop height cover river | awk '{ height[NR] = $1; cover[NR] = $2; wrong += ($3 > 0) != ($2 == 0) }
        END { for (c = 61; c < 3540; c++) if (c % 60 > 1) {
                  steep = (height[c + 1] - height[c]) ^ 2 > (50 * 0.4) ^ 2
                  seen += steep; wrong += steep && cover[c] == 2 }
              exit wrong || !seen }'
    wgen-crop --span 3 --size 60 --cover mine.csv -t "$PLANET" >crop
    [ "$(awk '$1 == "scatter" { print $5 }' crop | sort -u)" = apple ]
    sed -i '/orchard/d' mine.csv
    refuses 1 'end it with a row on land' wgen-crop --cover mine.csv "$PLANET"
    echo 'bog,swamp' >>mine.csv
    refuses 1 'mine.csv:6: column on' wgen-crop --cover mine.csv "$PLANET"
}

@test "a lake keeps the planet's level, and a river has a width, banks and a bed" {
    at=$(greatest "$PLANET" lake)
    level=$(cells "$PLANET" lake height | sort -g | tail -n 1 | cut -d' ' -f2)
    wgen-crop --at "$at" --span 30 --size 17 --chunk 0..1,0 -o 'lake{x}' "$PLANET"
    [ "$({ cells lake0 lake height && cells lake1 lake height; } | awk '$1 > 0.02 { print $2 }' | sort -u)" = "$level" ]
    cells <(wgen-crop --at "$(greatest "$PLANET" flow)" --span 90 --size 180 "$PLANET") height river bed flow |
        awk '$2 > 0 { wet++; deepest = $2 > deepest ? $2 : deepest; wrong += ($1 - $2 - $3) ^ 2 > 1e-3 }
            $4 > 1000 { line++ } END { print wet, line, deepest; exit !(!wrong && line > 50 && wet > line && deepest > 3) }'
}
