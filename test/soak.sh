#!/usr/bin/env bash
# usage: soak.sh DIR [PERCENT [PART...]]
# The sweeps that a release must pass, or that share of them, by wgen-batch into DIR: a second run
# resumes. The parts are overworlds, crypts, planets and each other kit. A seed of the batch is a
# thousand worlds, or one planet with its realms, all its levels and sixteen chunks of its ground.
# shellcheck disable=SC2016 # the batch's shell expands the pipelines
set -euo pipefail
folder=$1 percent=${2:-100}
parts=("${@:3}")
if [ ${#parts[@]} -eq 0 ]; then
    parts=(overworlds crypts planets)
    for kit in "$(dirname "$0")"/../share/kits/*.kit; do
        [ "${kit##*/}" = crypt.kit ] || parts+=("$(basename "$kit" .kit)")
    done
fi

thousand='-j 1 -b --seeds $(({seed} * 1000 - 999))..{seed}000'
planet='world=$(mktemp) && trap "rm $world" EXIT && spans=(0.5 2 8 30 120) &&
    wgen-sphere -j 1 -s {seed} | wgen-plates -j 1 | wgen-climate -j 1 | wgen-rivers -j 1 |
        wgen-nodes -j 1 --count 200 - | wgen-prune | wgen-connect -j 1 --locks $(({seed} % 3)) |
        wgen-realms -j 1 >"$world" &&
    { cat "$world" && wgen-tiles -j 1 --node all "$world" | wgen-coast -j 1 &&
        wgen-crop -j 1 --node $(({seed} % 200)) --span "${spans[{seed} % 5]}" --chunk -2..1,-2..1 "$world"; }'
tally='awk "/^world/ { worlds++ } /ok +edges:/ { pairs += \$3 } /BROKEN/ { print last, \$0 >\"/dev/stderr\" }
    /^world/ { last = \$0 } END { print worlds, pairs + 0 }"'

# soak PART SEEDS PIPELINE
soak() {
    wgen-batch -q --seeds "1..$((($2 * percent + 99) / 100))" --extension txt -o "$folder/$1" \
        "$3 | wgen-check -j 1 | $tally" || status=1
    find "$folder/$1" -name '[0-9]*.txt' -exec cat {} + | awk -v part="$1" '{ worlds += $1; pairs += $2 }
        END { print part ": " worlds + 0 " worlds hold" (pairs ? ", with " pairs " pairs of chunks" : "") }'
}

status=0
mkdir -p "$folder"
for part in "${parts[@]}"; do
    case $part in
    overworlds) soak "$part" 1000 "wgen-nodes $thousand | wgen-prune -j 1 | wgen-connect -j 1" ;;
    crypts) soak "$part" 200 "wgen-plan $thousand | wgen-tiles -j 1 --kit crypt -" ;;
    planets) soak "$part" 500 "$planet" ;;
    *) soak "$part" 30 "wgen-tiles $thousand --kit $part | wgen-coast -j 1" ;;
    esac
done
exit $status
