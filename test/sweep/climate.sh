#!/usr/bin/env bash
# usage: climate.sh [COUNT]
# Checks COUNT planets with climate and rivers, over a spread of options, and two crops of each.
set -euo pipefail
count=${1:-200}
sizes=(256 128 200 256 160)
climates=('' '' '--warmth -20' '--warmth 10 --wetness 8' '--tilt 60' '--tilt 0 --wetness 300' '')
rivers=('' '' '--lakes 600 --erosion 20' '--lakes 0 --erosion 400')
spans=(10 150 2500)
planet=$(mktemp)
trap 'rm -f "$planet"' EXIT
failed=0

check() {
    local seed=$1
    # shellcheck disable=SC2086 # options are several words
    wgen-sphere -s "$seed" --size "${sizes[seed % 5]}" | wgen-plates |
        wgen-climate ${climates[seed % 7]} | wgen-rivers ${rivers[seed % 4]} >"$planet" &&
        wgen-check -q --require climate,drainage,seams "$planet" &&
        wgen-crop --span "${spans[seed % 3]}" --size 200 "$planet" | wgen-check -q &&
        wgen-crop --at "$((seed * 47 % 360 - 180)),$((seed * 29 % 180 - 90))" --span 4000 \
            --size 200 "$planet" | wgen-check -q
}

for ((seed = 1; seed <= count; seed++)); do
    check "$seed" || {
        echo "seed $seed failed"
        failed=$((failed + 1))
    }
done
echo "$((count - failed)) of $count planets pass"
[ "$failed" -eq 0 ]
