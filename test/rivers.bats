#!/usr/bin/env bats
# wgen-rivers. test/earth/sizes.py measures how well rivers stay in place.
load common
load geography

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-sphere -s 1 --size 40 | wgen-plates | wgen-climate >climate
    wgen-rivers climate >rivers
}

CLIMATE=$BATS_FILE_TMPDIR/climate
RIVERS=$BATS_FILE_TMPDIR/rivers

@test "drainage holds over seeds, with and without laid rivers" {
    wgen-sphere --seeds 1..4 --size 32 | wgen-plates | wgen-climate | wgen-rivers | wgen-check
    wgen-sphere --seeds 5..6 --size 150 | wgen-plates | wgen-climate | wgen-rivers | wgen-check
}

@test "drainage holds with no sea, no land, level ground and tiny cubes" {
    for planet in '8 500' '8 -500' '1 lat+1' '2 lon' '3 900+lat' '8 lat>0?0.01:0' '8 lon>0?1e6:-1e6'; do
        relief "${planet% *}" "${planet#* }" | wgen-climate | wgen-rivers | wgen-check
    done
}

@test "the land mask, the sea floor and the climate stay as they were" {
    paste <(cells "$CLIMATE" height) <(cells "$RIVERS" height) |
        awk '($1 > 0) != ($2 > 0) || ($1 <= 0 && $1 != $2) { exit 1 } $2 < $1 { cut++ } END { if (!cut) exit 1 }'
    for file in "$CLIMATE" "$RIVERS"; do
        wgen-cat -t "$file" | sed -n '/^layer temperature/,/^layer drain/p' | sed '$d' | cksum
    done | uniq >sums
    [ "$(wc -l <sums)" -eq 1 ]
}

@test "a hollow is an open lake in a wet world, and a smaller, closed one in a dry world" {
    relief 48 'abs(lon) > 25 || abs(lat) > 25 ? -99 : lon ^ 2 + lat ^ 2 < 64 ? 100 + 10 * (lon ^ 2 + lat ^ 2) : 2000' >bowl
    wgen-climate --wetness 400 bowl | wgen-rivers | wgen-check --pass -q >wet
    wgen-climate --wetness 5 bowl | wgen-rivers | wgen-check --pass -q >dry
    holds "$(fact closed_lakes wet) == 0 && $(fact closed_lakes dry) == 1"
    holds "$(fact lake_percent wet) > 4 * $(fact lake_percent dry)"
}

@test "rivers on a smooth dome branch, and take diagonals as often as sides" {
    relief 132 '3000 - 70 * sqrt(lon ^ 2 + lat ^ 2)' | wgen-climate -b | wgen-rivers >dome
    wgen-export raw --layer drain dome | od -An -v -tu4 -w4 | awk '
        NR > 132 * 132 { next }
        $1 != NR - 1 { step = ($1 - NR + 1) ^ 2; steps++; diagonal += step != 1 && step != 132 ^ 2
                       forks += ++into[$1] == 2 }
        END { print diagonal / steps, forks / steps
              exit !(diagonal / steps > .42 && diagonal / steps < .58 && forks / steps > .12) }'
}

@test "--erosion deepens valleys, and --lakes makes lakes" {
    total() { cells <(wgen-rivers "$@" "$CLIMATE") height | awk '{ sum += $1 } END { print sum }'; }
    holds "$(total --erosion 400) < $(total) && $(total) < $(total --erosion 0)"
    holds "$(wgen-rivers --lakes 0 "$CLIMATE" | fact lake_percent) == 0"
    holds "$(wgen-rivers --lakes 1000 "$CLIMATE" | fact lake_percent) > $(fact lake_percent "$RIVERS")"
}

@test "a second run gives what the first gave" {
    wgen-rivers "$RIVERS" >twice
    cmp <(cells "$RIVERS" height drain flow lake) <(cells twice height drain flow lake)
    wgen-rivers --erosion 300 "$CLIMATE" | wgen-rivers >again
    cmp <(cells "$RIVERS" height drain) <(cells again height drain)
}

@test "a hollow below 0 that the sea cannot reach holds only what its rain keeps up" {
    relief 48 'abs(lon) > 60 ? -3000 : lon ^ 2 + (lat - 25) ^ 2 < 64 ? lon ^ 2 + (lat - 25) ^ 2 - 90 : 300' >basin
    wgen-climate --wetness 5 basin | wgen-rivers | wgen-check --pass >dry
    cells dry sunken height lake | awk '$1 { floor++; bare += $2 < 0 && !$3 }
        END { print bare, floor; exit !(floor > 40 && bare > floor / 2) }'
    wgen-climate --wetness 1000 basin | wgen-rivers | wgen-check --pass >wet
    cells wet sunken lake | awk '$1 && !$2 { exit 1 }'
}

@test "a painted island gets biomes and rivers that branch" {
    flat 96 '1500 * (.6 - x * x - y * y)' | wgen-climate --latitude 10 --span 300 | wgen-rivers >island
    wgen-check --require climate,drainage island
    holds "$(fact tropical_percent island) > 30"
    cells island flow | awk '{ sum += $1; most = $1 > most ? $1 : most } END { exit !(most > 30 * sum / NR) }'
}

@test "a planet without a climate is refused" {
    relief 2 lat >bare
    refuses 1 'run wgen-climate first' wgen-rivers bare
}

@test "wgen-check finds broken drainage" {
    read -r cell next < <(cells "$RIVERS" height drain lake | awk '
        { land[NR - 1] = $1 > 0 && !$3; drain[NR - 1] = $2 }
        END { for (c = 0; !(land[c] && land[drain[c]]); c++); print c, drain[c] }')
    while read -r layer where value fault; do
        alter "$RIVERS" "$layer" "$where" "$value" >broken
        breaks drainage broken
        grep -q "$fault" verdict.out
    done <<END
height $next 20000 uphill
drain $cell $cell dry land
drain $next $cell circle
drain $cell $((cell + 4000)) neighbour
flow $next 0 shrinks
lake $cell -1 negative
END
}
