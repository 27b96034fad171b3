#!/usr/bin/env bash
# Writes a readable catalogue of 25 seeds, so that a diff shows what a change has moved.
set -euo pipefail

describe() {
    echo "== $1"
    bash -o pipefail -c "$1" | wgen-info --json |
        jq -r 'del(.space, .tables, .layers, .settings) | [to_entries[] | "\(.key) \(.value)"] | join(", ")'
}

describe 'wgen-nodes --seeds 1..25 | wgen-prune | wgen-connect --locks 2'
for kit in "$(dirname "$0")"/../share/kits/*.kit; do
    describe "wgen-tiles --seeds 1..25 --kit $(basename "$kit" .kit) | wgen-coast"
done
describe 'wgen-sphere --seeds 1..25 --size 32 | wgen-plates | wgen-climate | wgen-rivers'
