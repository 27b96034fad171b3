#!/usr/bin/env bash
# usage: planet.sh [COUNT]
# COUNT default planets, and a tenth as many of each other kind, must keep their promises with and
# without plates. Nine in ten must pass for Earth through the whole chain, and a planet must be
# the same at every size. The tools are on PATH; `make units` builds the last test.
set -euo pipefail
count=${1:-500}
tenth=$(((count + 9) / 10))
build=${WGEN_BUILD:-$(dirname "$0")/../../build}

checked() {
    wgen-sphere "$@" | wgen-check -q --pass | wgen-plates | wgen-check -q --pass
}

kinds=('--size 129' '--continents 1' '--continents 1 --land 50' '--continents 2 --land 50'
    '--regions 21 --warp 0' '--land 15 --continents 20 --balance 10 --warp 180 --island-density 300'
    '--continents 6' '--land 50' '--land 75' '--land 3' '--continents 60' '--balance 1.3')
for kind in "${kinds[@]}"; do
    echo "$tenth planets with $kind"
    read -ra options <<<"$kind"
    checked --seeds "1..$tenth" --size 128 "${options[@]}" >/dev/null
done

passed=$(checked --seeds "1..$count" --size 256 | wgen-climate | wgen-rivers |
    wgen-check -q --pass | wgen-info --earth --json | grep -c '"earth_ranges_met":8')
echo "$passed of $count default planets pass for Earth"
[ $((10 * passed)) -ge $((9 * count)) ]

"$build/test/unit/planet_sizes" "$tenth"
