#!/usr/bin/env bash
# usage: realms.sh [COUNT]
# Checks realms and history on COUNT flat worlds of each spread of options, and a tenth as many
# small planets. Then gives the medians of Earth's yardsticks over default planets of 300 places.
set -euo pipefail
count=${1:-2000}

flat() {
    echo "wgen-nodes $1 | wgen-prune | wgen-connect $2 | wgen-realms $3"
    # shellcheck disable=SC2086 # each is a list of options
    wgen-nodes --seeds "1..$count" -b $1 | wgen-prune -q | wgen-connect -q $2 | wgen-realms -q $3 |
        wgen-check -q
}

planets() {
    # shellcheck disable=SC2086
    wgen-sphere --seeds "1..$1" $2 | wgen-plates | wgen-climate | wgen-rivers |
        wgen-nodes -q --count "$3" - | wgen-prune -q | wgen-connect -q
}

flat "" "" ""
flat "--layout organic --envs 3x3 --count 150" "--lairs 2" "--years 1500"
flat "" "" "--realms 1 --cultures 1"
flat "" "--lairs 2" "--realms 9 --cultures 20"
flat "--envs 1x1 --count 3" "--lair-size 1..2" ""
for size in 16 48 128; do
    echo "planets of size $size"
    planets $((count / 10 + 1)) "--size $size" 100 | wgen-realms | wgen-check -q
done
planets $((count / 10 + 1)) "--size 48 --land 12" 80 | wgen-realms --realms 5 | wgen-check -q

facts=$(planets $((count / 100 + 5)) "" 300 | wgen-realms | wgen-info)
for range in "realms 12 300" "zipf_exponent 0.9 1.55" "log_area_deviation 1 2.2" \
    "river_border_percent 18 32"; do
    read -r name low high <<<"$range"
    awk -v name="$name" '$1 == name { print $2 }' <<<"$facts" | sort -n |
        awk -v name="$name" -v low="$low" -v high="$high" '{ all[NR] = $1 } END {
            median = all[int((NR + 1) / 2)]
            print name, median, "(" all[1] " to " all[NR] ", of " NR " planets)"
            exit !(median >= low && median <= high) }'
done
