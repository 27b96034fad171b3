#!/usr/bin/env bash
# usage: changes.sh [COUNT]
# How much of a level changes when a place moves, a link is added, or its kit gains a piece.
set -euo pipefail
count=${1:-1000}
ROOT=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=test/changes.bash
. "$ROOT/test/changes.bash"
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

echo "change kit levels median greatest over-the-limit"
for change in moved linked; do
    node_changes $change $((count / 5)) >shares
    cut -d' ' -f2 shares | sort -u | while read -r kit; do
        echo "$change $kit $(grep " $kit\$" shares | summary 10)"
    done
done
for kit in "$ROOT"/share/kits/*.kit; do
    kit=$(basename "$kit" .kit)
    echo "piece $kit $(kit_changes "$kit" "$count" | summary 50)"
done
