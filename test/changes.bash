# Measures how much of a level a small change alters. For changes.bats and sweep/changes.sh.

# changed_shares BEFORE AFTER: for each pair of levels in two text streams, the percentage of tiles
# that differ, and the kit. Levels of different sizes differ in all.
changed_shares() {
    awk 'FNR == 1 { file++; level = 0 }
        $1 == "wgen" { level++ }
        $1 == "space" { height = $4; size[file, level] = $3 "x" $4; tiles[level] = $3 * $4 }
        $1 == "set" && $2 == "kit" { kit[level] = $3 }
        left > 0 { left--
            if (file == 1) row[level, left] = $0
            else if ($0 != (old = row[level, left]))
                for (x = 1; x <= length($0); x++) changed[level] += substr($0, x, 1) != substr(old, x, 1)
            next }
        $1 == "layer" && $2 == "tile" { left = height }
        END { for (i = 1; i <= level; i++)
            printf "%.1f %s\n", size[1, i] == size[2, i] ? 100 * changed[i] / tiles[i] : 100, kit[i] }' "$1" "$2"
}

# summary LIMIT: of the shares on stdin, their count, median and greatest, and how many pass LIMIT.
summary() {
    sort -n | awk -v limit="$1" '{ share[NR] = $1; over += $1 > limit }
        END { print NR, share[int((NR + 1) / 2)], share[NR], over + 0 }'
}

# moved ID: the flat overworld on stdin, with that node moved by a fifth of its shortest link.
moved() {
    awk -v id="$1" '{ line[NR] = $0 }
        $1 == "node" { x[$2] = $3; y[$2] = $4 }
        $1 == "link" && ($2 == id || $3 == id) { far = sqrt((x[$2] - x[$3]) ^ 2 + (y[$2] - y[$3]) ^ 2)
            if (!least || far < least) least = far }
        END { for (i = 1; i <= NR; i++) { $0 = line[i]
            if ($1 == "node" && $2 == id) {
                $3 = sprintf("%.4f", $3 + least / 5 * cos(id)); $4 = sprintf("%.4f", $4 + least / 5 * sin(id))
                print
            } else print line[i] } }'
}

# linked ID: the same, with a link from that node to the nearest that it has none to.
linked() {
    awk -v id="$1" '{ line[NR] = $0 }
        $1 == "node" { x[$2] = $3; y[$2] = $4; ids[++count] = $2 }
        $1 == "link" { last = NR; if ($2 == id) has[$3]; if ($3 == id) has[$2] }
        END { for (i = 1; i <= count; i++) { far = (x[ids[i]] - x[id]) ^ 2 + (y[ids[i]] - y[id]) ^ 2
                if (ids[i] != id && !(ids[i] in has) && (!least || far < least)) { least = far; to = ids[i] } }
            for (i = 1; i <= NR; i++) { print line[i]
                if (i == last) { $0 = line[i]; $2 = id; $3 = to; $4 = "local"; if (NF > 4) $5 = 0; print } } }'
}

# node_changes moved|linked SEEDS [OPTION...]: the shares of each level that the change alters at all.
node_changes() {
    local change=$1 seeds=$2 seed
    shift 2
    for seed in $(seq "$seeds"); do
        wgen-nodes -s "$seed" --count 24 | wgen-prune | wgen-connect --locks 1 -t >world
        wgen-tiles -t --node all "$@" world | wgen-coast >before
        "$change" $((seed % 24)) <world | wgen-tiles -t --node all "$@" - | wgen-coast >after
        changed_shares before after | awk '$1 > 0'
    done
}

# with_piece: the kit on stdin with one more room, before all its other pieces and in their group.
with_piece() {
    awk '$1 == "tile" && $4 == "floor" && !floor { floor = $2 }
        $1 == "tile" && $4 == "blocked" && !wall { wall = $2 }
        $1 == "socket-type" && $3 == "glyph" && !door { door = $4 }
        $1 == "piece" && !added++ { print "piece annex", $3, $4 "\ndraw across down"
            print wall wall wall door "\n" wall floor floor floor "\n" door floor floor floor "\nend" }
        { print }'
}

# kit_changes KIT SEEDS: the shares of levels that one more piece alters.
kit_changes() {
    with_piece <"$ROOT/share/kits/$1.kit" >more.kit
    wgen-tiles -t --seeds "1..$2" --kit "$1" >before
    wgen-tiles -t --seeds "1..$2" --kit more.kit >after
    changed_shares before after
}
