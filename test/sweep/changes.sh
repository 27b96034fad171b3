#!/usr/bin/env bash
# usage: changes.sh [COUNT]
# How much of a level changes when a place moves, a link is added or turned, or its kit gains a
# piece or renames them all. Every other place that is moved or linked is in a lair.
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
    for kit in crypt cavern shore reef village; do
        node_changes $change $((count / 25)) --kit $kit >>shares
    done
    cut -d' ' -f2 shares | sort -u | while read -r kit; do
        echo "$change $kit $(grep " $kit " shares | summary 10)"
    done
done
echo "moved planet $(planet_moves $((count / 25)) | summary 10)"
for kit in wilds shore reef village; do
    echo "turned $kit $(turned_changes $kit $((count / 5)) | summary 10)"
done
for kit in "$ROOT"/share/kits/*.kit plan-crypt plan-cavern; do
    kit=$(basename "$kit" .kit)
    echo "piece $kit $(kit_changes with_piece "$kit" "$count" | summary 50)"
    echo "renamed $kit $(kit_changes renamed "$kit" $((count / 5)) | summary 0)"
done
for kit in plan-crypt plan-cavern; do
    echo "common-piece $kit $(kit_changes with_common_piece $kit "$count" | summary 50)"
done
