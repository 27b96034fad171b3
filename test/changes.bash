# Measures how much of a level a small change alters. For changes.bats and sweep/changes.sh.

# changed_shares BEFORE AFTER: for each pair of levels in two text streams, the percentage of tiles
# that differ, the kit and the node. Levels of different sizes differ in all.
changed_shares() {
    awk 'FNR == 1 { file++; level = 0 }
        $1 == "wgen" { level++ }
        $1 == "space" { height = $4; size[file, level] = $3 "x" $4; tiles[level] = $3 * $4 }
        $1 == "set" && $2 == "kit" { kit[level] = $3 }
        $1 == "set" && $2 == "node" { node[level] = $3 }
        file == 1 && $1 == "set" && $2 == "floor" { planned[level] = "plan-" }
        left > 0 { left--
            if (file == 1) row[level, left] = $0
            else if ($0 != (old = row[level, left]))
                for (x = 1; x <= length($0); x++) changed[level] += substr($0, x, 1) != substr(old, x, 1)
            next }
        $1 == "layer" && $2 == "tile" { left = height }
        END { for (i = 1; i <= level; i++)
            printf "%.2f %s %s\n", size[1, i] == size[2, i] ? 100 * changed[i] / tiles[i] : 100,
                planned[i] kit[i], node[i] }' "$1" "$2"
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
# Fails if one is neither the node's nor a neighbour's.
node_changes() {
    local change=$1 seeds=$2 seed id
    shift 2
    for seed in $(seq "$seeds"); do
        wgen-nodes -s "$seed" --count 24 | wgen-prune | wgen-connect --locks 1 -t >world
        id=$(awk -v seed="$seed" '$1 == "node" && (seed % 2 || / (lair|boss) /) { ids[count++] = $2 }
            END { print count ? ids[seed % count] : 0 }' world)
        "$change" "$id" <world >changed
        wgen-tiles -t --node all "$@" world | wgen-coast >before
        wgen-tiles -t --node all "$@" changed | wgen-coast >after
        changed_shares before after | awk -v id="$id" '$1 == "link" && ($2 == id || $3 == id) { near[$2]; near[$3] }
            FILENAME == "-" && $1 > 0 { print; strangers += !($3 in near) }
            END { exit strangers > 0 }' changed - || return
    done
}

# entered_from X Y LOCK SEEDS: overworlds in which the one link of a boss, node 2, comes from there.
entered_from() {
    local seed
    for seed in $(seq "$4"); do
        printf '%s\n' 'wgen 1' "seed $seed" 'space plane 0 0 100 100' \
            'table node id:u32 x:fix y:fix env:str role:str depth:u32' "node 1 $1 $2 plain start 0" \
            'node 2 50 50 plain boss 1' 'table link a:u32 b:u32 kind:str lock:u32' "link 1 2 local $3" end
    done
}

# turned_changes KIT SEEDS: the shares of a boss's level that change when its entrance goes from the
# west to the south, and gains a gate.
turned_changes() {
    entered_from 10 30 0 "$2" | wgen-tiles -t --node 2 --kit "$1" - | wgen-coast >before
    entered_from 60 90 1 "$2" | wgen-tiles -t --node 2 --kit "$1" - | wgen-coast >after
    changed_shares before after
}

# with_piece: the kit on stdin with one more room, before all its other pieces and in its first group.
with_piece() {
    awk '$1 == "tile" && $4 == "floor" && !floor { floor = $2 }
        $1 == "tile" && $4 == "blocked" && !wall { wall = $2 }
        $1 == "socket-type" && $3 == "glyph" && !door { door = $4 }
        $1 == "group" && !group { group = $2 }
        $1 == "layout" { town = 1 }
        $1 == "piece" && town && !added && $4 == "house" { added = 1
            print "piece annex group house\nbuilding front 5..7 deep 5..7\nroom hall\nroof gable of thatch" }
        $1 == "piece" && !town && !added++ { print "piece annex group", group "\ndraw across down"
            print wall wall wall door "\n" wall floor floor floor "\n" door floor floor floor "\nend" }
        { print }'
}

# with_common_piece: the same, but the piece is drawn wherever it can be.
with_common_piece() { with_piece | sed 's/^piece annex /&weight 1000 /'; }

# renamed: the kit on stdin, with other names for all its pieces.
renamed() { sed -E 's/^piece ([^ ]+)/piece \1-anew/'; }

# kit_changes with_piece|with_common_piece|renamed KIT SEEDS: the shares of levels that the change to the kit alters.
# `plan-KIT` follows a plan.
kit_changes() {
    local kit=${2#plan-} plans=()
    "$1" <"$ROOT/share/kits/$kit.kit" >more.kit
    if [ "$kit" = "$2" ]; then
        plans=(--seeds "1..$3")
    else
        wgen-plan --seeds "1..$3" >plans && plans=(plans)
    fi
    wgen-tiles -t --kit "$kit" "${plans[@]}" >before
    wgen-tiles -t --kit more.kit "${plans[@]}" >after
    changed_shares before after
}

# strays RECT BEFORE AFTER: in two text streams of one level, the tiles outside the rectangle X,Y,W,H
# that differ in any layer, and the percentage of its own tiles that do.
strays() {
    awk -v rect="$1" 'BEGIN { split(rect, r, ",") } FNR == 1 { file++ }
        $1 == "space" { height = $4 }
        left > 0 { y = height - left--
            if (file == 1) { row[layer, y] = $0; next }
            if ($0 == row[layer, y]) next
            count = split($0, now, gap); split(row[layer, y], was, gap)
            for (x = 0; x < count; x++) if (now[x + 1] != was[x + 1]) {
                if (x < r[1] || y < r[2] || x >= r[1] + r[3] || y >= r[2] + r[4]) outside++
                else inside += layer == "tile" }
            next }
        $1 == "layer" { layer = $2; left = height; gap = layer == "tile" ? "" : " " }
        END { printf "%d %.1f\n", outside, 100 * inside / (r[3] * r[4]) }' "$2" "$3"
}

# some_rect SEED: a rectangle from a fifth to two thirds as wide and high as the level on stdin.
some_rect() {
    awk -v seed="$1" 'function draw(n) { seed = (seed * 75 + 74) % 65537; return seed % n }
        $1 == "space" { draw(9); w = int($3 * (20 + draw(47)) / 100); h = int($4 * (20 + draw(47)) / 100)
            x = draw($3 - w + 1); print x "," draw($4 - h + 1) "," w "," h; exit }'
}

# some_thing SEED: the id of a room, building or piece of the level on stdin, and the rectangle that
# may change: for a piece, with the ground round it, and for a polygon with its structure.
some_thing() {
    awk -v seed="$1" '$1 == "space" { height = $4 }
        $1 == "building" { piece[++buildings] = $8; building[buildings] = $2 }
        $1 == "piece" { bounds[++pieces] = $10 "," $11 "," $12 "," $13; structure[pieces] = $5 }
        $1 == "outline" { polygon[$2] }
        function around(id,   i, b, x0, y0, x1, y1) { x0 = y0 = 1e9
            for (i = 1; i <= pieces; i++) if (i == id || (id in polygon && structure[i] == structure[id])) {
                split(bounds[i], b, ",")
                if (b[1] < x0) x0 = b[1]; if (b[1] + b[3] > x1) x1 = b[1] + b[3]
                if (b[2] < y0) y0 = b[2]; if (b[2] + b[4] > y1) y1 = b[2] + b[4] }
            return x0 - 4 "," y0 - 4 "," x1 - x0 + 8 "," y1 - y0 + 8 }
        left > 0 { y = height - left--
            for (x = 1; x <= NF; x++) if (id = $x) {
                if (!(id in top)) { top[id] = y; low[id] = x; room[++rooms] = id }
                if (x < low[id]) low[id] = x
                if (x > high[id]) high[id] = x
                bottom[id] = y } }
        $1 == "layer" && $2 == "room" { left = height }
        END { if (rooms) { id = room[seed % rooms + 1]
                print id, low[id] - 1 "," top[id] "," high[id] - low[id] + 1 "," bottom[id] - top[id] + 1 }
            else if (buildings) print building[seed % buildings + 1], bounds[piece[seed % buildings + 1]]
            else { id = seed % pieces + 1; print id, around(id) } }'
}

# rerolls rect|thing SEED [OPTION...]: rolls part of the file `level` again. Fails if a promise
# breaks or is lost, or a tile outside changes; prints the share of the tiles inside that do.
rerolls() {
    local seed=$2 target rect outside share
    if [ "$1" = rect ]; then
        rect=$(some_rect "$seed" <level) target=$rect
    else
        read -r target rect < <(some_thing "$seed" <level)
    fi
    shift 2
    wgen-tiles -q -t -s "$seed" --reroll "$target" "$@" level >rolled && wgen-check -q rolled &&
        cmp <(grep '^set promise' level | sort) <(grep '^set promise' rolled | sort) >&2 &&
        read -r outside share < <(strays "$rect" level rolled) && [ "$outside" = 0 ] &&
        echo "$share" && return
    echo "-s $seed --reroll $target fails" >&2
    return 1
}

# some_level KIT SEED: `plan-KIT` follows a plan, and `node-KIT` has exits and a gate.
some_level() {
    case $1 in
    plan-*) wgen-plan -s "$2" --secrets 1 | wgen-tiles -t --kit "${1#plan-}" - ;;
    node-*) wgen-nodes -s "$2" --count 12 | wgen-prune -q | wgen-connect -q --locks 2 |
        wgen-tiles -t --node $(($2 % 12)) --kit "${1#node-}" - | wgen-coast ;;
    *) wgen-tiles -t -s "$2" --kit "$1" | if (($2 % 2)); then wgen-coast; else cat; fi ;;
    esac
}

# planet_moves SEEDS: the shares of a planet's levels that change when wgen-edit moves each of its
# places a cell or two east, if that leaves it on land.
planet_moves() {
    local seed id x y
    for seed in $(seq "$1"); do
        wgen-sphere -s "$seed" --size 64 | wgen-plates | wgen-climate | wgen-rivers |
            wgen-nodes --count 12 - | wgen-prune -q | wgen-connect -q | wgen-realms -q -b >planet
        wgen-cat -t planet | awk '$1 == "node" { print $2, $3 + 2, $4 }' | while read -r id x y; do
            wgen-edit -q -b -e "move node $id $x $y" planet >changed 2>refusal || continue
            wgen-tiles -t --node "$id" planet >before
            wgen-tiles -t --node "$id" changed >after
            cat changed after | wgen-check -q >&2 || echo 100 broken
            changed_shares before after
        done
    done
}
