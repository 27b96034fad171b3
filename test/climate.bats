#!/usr/bin/env bats
# wgen-climate. test/earth/koppen.py scores it against Earth.
load common
load geography

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-sphere -s 1 --size 24 >planet
    wgen-climate planet >climate
    # One broad continent, with a range near its western shore.
    relief 48 'abs(lon) > 50 || abs(lat) > 70 ? -3000 : abs(lon + 38) < 3 && lat > 30 ? 3000 : 200' |
        wgen-climate -b --variety 0 >continent
}

PLANET=$BATS_FILE_TMPDIR/planet
CLIMATE=$BATS_FILE_TMPDIR/climate

at() {
    probe "$BATS_FILE_TMPDIR/continent" "$1" "$2"
}

@test "the promises hold over seeds and extreme options" {
    wgen-sphere --seeds 1..4 --size 16 | wgen-climate | wgen-check
    for options in '--tilt 0' '--tilt 90 --warmth 100 --wetness 1000' '--warmth -100 --variety 300' \
        '--wetness 0'; do
        # shellcheck disable=SC2086 # several words
        wgen-climate $options "$PLANET" | wgen-check --require climate
    done
}

@test "tropics are hot and wet, the subtropical west is desert, and heights are cold" {
    holds "$(at 20,0 temperature) > 22 && $(at 20,68 temperature) < 0"
    holds "$(at 42,0 rain) > 1000 && $(at -35,-24 rain) < 200 && $(at 46,-24 rain) > 400"
    holds "$(at -38,45 temperature) < $(at -38,-45 temperature) - 8"
}

@test "a range casts a rain shadow, and interiors have harsher seasons than windward coasts" {
    holds "$(at -41,50 rain) > 3 * $(at -31,50 rain) && $(at -31,50 rain) < $(at -31,-50 rain)"
    holds "$(at 20,-50 swing) > $(at -48,-50 swing) + 8"
}

@test "trades, westerlies, a monsoon, a western current and winter ice" {
    holds "$(at 150,15 wind_east_jan) < 118 && $(at 150,48 wind_east_jan) > 138"
    holds "$(at 49,25 wind_north_jul) > 128 && $(at 49,25 wind_north_jan) < 128"
    holds "$(at 52,28 current_north_jul) > 138"
    holds "$(at 150,76 ice_jan) > $(at 150,76 ice_jul) && $(at 150,-76 ice_jul) > $(at 150,-76 ice_jan)"
}

@test "a mirrored planet has the mirrored climate" {
    relief 16 'abs(lon) < 60 && lat > -20 && lat < 60 ? 500 : -99' | wgen-climate --variety 0 >north
    relief 16 'abs(lon) < 60 && lat < 20 && lat > -60 ? 500 : -99' | wgen-climate --variety 0 >south
    holds "($(probe north 40,30 rain) / $(probe south 40,-30 rain) - 1) ^ 2 < 0.0001"
}

@test "options make a world icy, desert, wet or seasonless" {
    holds "$(wgen-climate --warmth -20 "$PLANET" | fact polar_percent) > 60"
    holds "$(wgen-climate --warmth 10 --wetness 8 "$PLANET" | fact arid_percent) > 85"
    holds "$(wgen-climate --wetness 200 "$PLANET" | fact land_rain_mm) > 1.4 * $(fact land_rain_mm "$CLIMATE")"
    [ "$(cells <(wgen-climate --tilt 0 "$PLANET") swing | sort -u)" = 0 ]
}

@test "distances from the sea count in the planet's own kilometres" {
    relief 32 'abs(lon) > 80 ? -3000 : 200' >large
    sed '/^space/a set radius-km 1000' large >small
    for planet in large small; do wgen-climate --variety 0 "$planet" >"$planet.climate"; done
    holds "$(probe small.climate 0,50 swing) < 0.8 * $(probe large.climate 0,50 swing)"
}

@test "a flat map's climate follows its latitude" {
    flat 32 '300 * (.6 - x * x - y * y)' >island
    holds "$(wgen-climate --latitude 0 island | fact mean_temperature) > 22"
    holds "$(wgen-climate --latitude -70 island | fact mean_temperature) < 3"
    refuses 2 'flat map' wgen-climate --latitude 10 "$PLANET"
}

@test "the seed matters only with --variety" {
    [ "$(wgen-climate -s 9 "$PLANET" | wgen-info --hash)" != "$(wgen-info --hash "$CLIMATE")" ]
    [ "$(wgen-climate -s 9 --variety 0 "$PLANET" | wgen-info --hash)" = \
        "$(wgen-climate --variety 0 "$PLANET" | wgen-info --hash)" ]
}

@test "a new climate drops the old one's rivers" {
    wgen-rivers "$CLIMATE" | wgen-climate -t >again
    run -1 grep -E '^(layer (drain|flow|lake)|set promise.drainage)' again
}

@test "a user's biome table takes the first row that fits" {
    printf '\357\273\277Name;On;Koppen;Height\r\npeak;land;;1000,5..\r\ndry;Land;b\r\nrest;land\r\nsea;sea\r\n' >b.csv
    wgen-climate --biomes b.csv "$PLANET" >own
    cells own height koppen biome | awk '
        { wanted = $1 <= 0 ? 3 : $1 >= 1000.5 ? 0 : $2 >= 5 && $2 <= 8 ? 1 : 2; seen[$3] }
        $3 != wanted { exit 1 } END { if (!(0 in seen && 1 in seen)) exit 1 }'
}

@test "a faulty biome table is refused by line" {
    while IFS='|' read -r row message; do
        printf 'name,on,koppen,rain,colour\n%s\nsea,sea\n' "$row" >b.csv
        refuses 1 "$message" wgen-climate --biomes b.csv "$PLANET"
    done <<'END'
bog,swamp|b.csv:2: .*land or sea
bog,land,Q|b.csv:2: no Koppen class
bog,land,,900|b.csv:2: the rain is not a range
bog,land,,9..1|b.csv:2: the rain is not a range
bog,land,,,red|b.csv:2: .*not a colour
,land|b.csv:2: .*no name
bog,land,A|may leave class BSh without a biome
END
}

@test "a world without heights is refused" {
    printf 'wgen 1\nseed 0\nspace cube 1\nend\n' >bare
    refuses 1 'run wgen-sphere first' wgen-climate bare
}

@test "wgen-check finds a broken climate" {
    land=$(cells "$CLIMATE" height koppen | awk '$1 > 0 && $2 < 5 && !found++ { print NR - 1 }')
    for change in 'koppen 0' 'koppen 29' 'biome 200' 'rain -1' 'ice_jul 5' 'current_east_jan 9'; do
        alter "$CLIMATE" "${change% *}" "$land" "${change#* }" >broken
        breaks climate broken
    done
}
