#!/usr/bin/env bash
# usage: plan.sh [COUNT [GRAPHS.dot...]]
# COUNT plans built from each indoor kit; fewer of other sizes, floors and travel; planar graphs of
# up to 200 rooms; and each file of graphs on COUNT/500 seeds. Prints the shares of corridor.
set -euo pipefail
count=${1:-10000}
here=$(dirname "$0")

build() {
    wgen-tiles -b --floor all "$@" - | wgen-check -q --pass --require doors | wgen-coast |
        wgen-check -q --pass
}
shares() {
    wgen-info --json | jq -rs --arg name "$1" 'map(.corridor_percent) | sort |
        "\($name): \(length) levels, corridor median \(.[length / 2 | floor])%, most \(.[-1])%"'
}

for kit in crypt cavern; do
    wgen-plan -b --seeds "1..$count" | build --kit $kit | shares "$kit"
    for options in '--rooms 2' '--rooms 7 --locks 3' '--rooms 41' '--rooms 60 --floors 4' \
        '--rooms 200 --locks 30'; do
        # shellcheck disable=SC2086
        wgen-plan -b --seeds "1..$((count / 50 + 1))" $options | build --kit $kit |
            shares "$kit $options"
    done
    for travel in wade swim; do
        wgen-plan -b --seeds "1..$((count / 20 + 1))" | build --kit $kit --travel $travel |
            shares "$kit, travel $travel"
    done
    for rooms in 12 50 200; do
        for keep in 10 100; do
            awk -f "$here/../planar.awk" -v graphs=$((count / rooms / 5 + 1)) -v rooms=$rooms \
                -v keep=$keep | wgen-import dot | build --kit $kit |
                shares "$kit, planar, $rooms rooms, $keep% of spare doors"
        done
    done
    for file in "${@:2}"; do
        for seed in $(seq $((count / 500 + 1))); do
            wgen-import dot "$file" | build --kit $kit -s "$seed"
        done | shares "$kit, ${file##*/}"
    done
done
