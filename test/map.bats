#!/usr/bin/env bats
# The picture of an overworld, and of the network on other pictures.
# shellcheck disable=SC2016 # the single quotes hold awk
load common
load table

overworld() {
    wgen-nodes "$@" | wgen-prune | wgen-connect --locks 2
}

texts() {
    sed -n 's/^<text[^>]*>\(.*\)<\/text>$/\1/p'
}

@test "SVG has the names and the legend as text, and no embedded picture" {
    overworld -s 1 >world
    wgen-render --format svg world >map.svg
    texts <map.svg >shown
    for word in Start Lair Boss Lock Key Gate forest desert; do grep -qx $word shown; done
    column node name <world | sed "s/%20/ /g; s/'.*//" >names
    [ "$(grep -cFf names shown)" -ge 46 ]
    run ! grep -q '<image' map.svg
}

@test "no name overlaps another, and names give way where nodes are dense" {
    for count in 48 3000; do
        overworld -s 2 --count $count | wgen-render --format svg --width 1000 |
            sed -n '/class="names"/,/<\/g>/p' | awk -F'"' '/^<text/ {
                n++; x[n] = $2; y[n] = $4; size[n] = $6; half[n] = $8 / 2
                for (i = 1; i < n; i++)
                    if ((x[i] - x[n]) ^ 2 < (half[i] + half[n]) ^ 2 &&
                        y[i] - 0.7 * size[i] < y[n] && y[n] - 0.7 * size[n] < y[i]) exit 1 }
                END { if (n < 5 || n > 1500) exit 1 }'
    done
}

@test "a name that holds markup stays text" {
    printf 'x,y,name\n0,0,<b>&\n10,5,two\n' >points.csv
    wgen-import points points.csv | wgen-nodes - | wgen-connect | wgen-render --format svg >map.svg
    grep -q '>&lt;b&gt;&amp;<' map.svg
}

@test "a palette gives an environment its own ground and ornaments" {
    printf 'name colour at\nland.moon #123456\nmoon.rock #ff0000 20\n' >moon.palette
    wgen-nodes -s 3 --envs moon,forest | wgen-render --format svg --palette moon.palette >map.svg
    grep -q 'fill="#123456"' map.svg
    grep -Eq 'fill="#f.0000"' map.svg
}

@test "awkward overworlds are drawn at any width" {
    printf 'x,y\n5,5\n' >one.csv
    printf 'x,y\n0,0\n0,1\n0,900000000\n' >line.csv
    for width in 16 300; do
        for points in one.csv line.csv; do
            wgen-import points $points | wgen-render --format ppm --width $width >map.ppm
            [ "$(head -c 20 map.ppm | xargs -0 echo | awk 'NR == 2 { print $1 }')" = $width ]
        done
        wgen-nodes -s 4 --envs 12x12 --count 2000 | wgen-render --format ppm --width $width >map.ppm
    done
}

@test "a planet's places, roads and lanes show on every projection" {
    wgen-sphere -s 1 --size 32 | wgen-nodes --count 40 - | wgen-prune | wgen-connect >world
    for projection in equirectangular globe equal-area; do
        wgen-render --format svg --width 900 --projection $projection world >map.svg
        [ "$(sed -n '/class="names"/,/<\/g>/p' map.svg | texts | wc -l)" -ge 5 ]
        sed -n '/class="links"/,/<\/g>/p' map.svg | grep -c dasharray
    done
}

@test "an environment's name alone picks its ground, by a word at its start or end" {
    printf 'name colour at look\nland.kings #123456 - desert\n' >kings.palette
    for seed in 1 2; do
        wgen-nodes -s $seed --envs Frostpeaks,Blackfen,Kings,Zed |
            wgen-render --format svg --width 500 --palette kings.palette >map.svg
        sed -n '/class="ground"/,/<\/g>/p' map.svg | grep -o 'fill="#[^"]*"' | sort -u >"fills$seed"
    done
    cmp fills1 fills2
    for colour in edf2f5 88a184 123456; do grep -q $colour fills1; done
}

@test "Greek and Cyrillic names are drawn, and a warning lists those that cannot be" {
    printf '%s\n' name,x,y Køge,0,0 Θήβα,12,35 Тверь,50,40 >known.csv
    wgen-import points known.csv | wgen-render --width 600 -o map.png 2>said
    [ ! -s said ]
    printf '%s\n' 京都,28,60 חיפה,60,0 | cat known.csv - | wgen-import points >all.wgen
    wgen-render --width 600 all.wgen -o map.png 2>said
    grep -q "lacks letters of '京都', 'חיפה', .*SVG" said
    wgen-render all.wgen -o map.svg 2>said
    [ ! -s said ]
    grep -q '>京都<' map.svg
}

# Prints the places of an SVG, drawn as discs, that lie under the paper of its legend or title.
covered_places() {
    awk -F'"' '
        /^<g class=/ { group = $2; opened = NR }
        /^<\/g>/ { group = "" }
        group == "places" && /^<circle/ { x[++places] = $2; y[places] = $4 }
        /^<path/ { path[NR] = $2 }
        group == "legend" && NR == opened + 1 { box[++boxes] = $2 }
        />The Known World</ { box[++boxes] = path[NR - 3] }
        END {
            print boxes " boxes"
            for (b = 1; b <= boxes; b++) {
                split(box[b], at, /[M ,Z]/)
                for (p = 1; p <= places; p++)
                    if (x[p] > at[2] && x[p] < at[6] && y[p] > at[3] && y[p] < at[7]) print x[p], y[p]
            }
        }' "$1"
}

@test "a title or a legend covers no place" {
    wgen-sphere -s 11 --size 32 | wgen-nodes - --count 300 | wgen-prune | wgen-connect >planet.wgen
    for at in 0,60 90,-60 180,75 -90,45; do
        wgen-render --style chart --width 1200 --at "$at" planet.wgen -o chart.svg
        covered_places chart.svg >>found
    done
    cat found
    run -1 grep -v boxes found
    grep -qx '2 boxes' found
}
