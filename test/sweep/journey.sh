#!/usr/bin/env bash
# usage: journey.sh [COUNT]
# Checks the journey on COUNT seeds of each spread of options.
set -euo pipefail
seeds=1..${1:-10000}

sweep() {
    echo "wgen-nodes $1 | wgen-prune | wgen-connect $2"
    # shellcheck disable=SC2086 # each is a list of options
    wgen-nodes --seeds "$seeds" -b $1 | wgen-prune -q | wgen-connect -q $2 | wgen-check -q
}

sweep "" "--locks 3"
sweep "--layout organic --envs 3x3 --count 120" "--lairs 2 --locks 12 --start desert"
sweep "--nearest 0" "--lairs 5 --lair-size 1..8 --locks 4 --difficulty 3..5"
sweep "--envs 6x6 --count 90" "--gates all --locks 30"
sweep "--envs 1x1 --count 60" "--gates 1 --lairs 4 --locks 2"
for count in 1 2 3; do
    sweep "--envs 1x1 --count $count" "--lair-size 1..2"
done
