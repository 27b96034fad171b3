# Random edits, and what they change. For edit.bats and the sweeps, which load table.bash too.
# shellcheck disable=SC2016 # the single quotes hold awk

# an_edit KIND SEED: a line for the text stream on stdin. A move is by a fifth of the node's shortest
# link, and a link goes to the nearest node that it has none to.
an_edit() {
    awk -v kind="$1" -v seed="$2" '
        function draw(n) { seed = (seed * 16807 + 12345) % 2147483647; return int(seed / 2147483647 * n) }
        function one_of(words, list) { return list[1 + draw(split(words, list))] }
        function far(a, b) { return sqrt((x[a] - x[b]) ^ 2 + (y[a] - y[b]) ^ 2) }
        $1 == "space" { round = $2 == "cube"; width = $3; height = $4 }
        $1 == "node" { x[$2] = $3; y[$2] = $4; ids[nodes++] = $2 }
        $1 == "room" { rooms[room_count++] = $2 }
        $1 == "door" { doors[door_count++] = $2 }
        $1 == "mark" { marks[mark_count++] = $2 " " $3 }
        $1 == "piece" { pieces[piece_count++] = $3 }
        $1 == "link" { links[count++] = $2 " " $3; has[$2, $3]; has[$3, $2] }
        END { draw(1); draw(1); id = ids[draw(nodes)]; turn = draw(628) / 100
            for (i = 0; i < nodes; i++) { other = ids[i]
                if ((id, other) in has) { if (!least || far(id, other) < least) least = far(id, other) }
                else if (other != id && (to == "" || far(id, other) < far(id, to))) to = other }
            if (kind == "move") printf "move node %d %.4f %.4f\n", id, x[id] + least / 5 * cos(turn), y[id] + least / 5 * sin(turn)
            if (kind == "leap") printf "move node %d %.4f %.4f\n", id, x[to] + 1.5, y[to] + 1
            if (kind == "place") printf "add node %.4f %.4f\n", x[id] + least / 2 * cos(turn), y[id] + least / 2 * sin(turn)
            if (kind == "link") print "add link", id, to
            if (kind == "far") print "add link", id, ids[draw(nodes)]
            if (kind == "cut") print "remove link", links[draw(count)]
            if (kind == "remove") print "remove node", id
            if (kind == "rename") print "set node", id, "name Home"
            if (kind == "start") print "set node", id, "role start"
            if (kind ~ /^(floor|blocked|deep)$/)
                print "paint", 8 + draw(width - 24), 8 + draw(height - 24), 1 + draw(8), 1 + draw(8), kind
            if (kind == "role") print "set node", id, "role", one_of("boss field")
            if (kind == "key") print "set node", id, "key", draw(3)
            if (kind == "number") print "set node", id, one_of("difficulty people seed"), draw(400)
            if (kind == "kit") print "set node", id, "kit", one_of("crypt cavern shore reef wilds village town")
            if (kind == "plan") print "set node", id, "plan", one_of("none 2 5 12")
            if (kind == "env" && round) print "set node", id, "env Land" id
            if (kind == "kind") print "set link", links[draw(count)], "kind", one_of("gate sea local track")
            if (kind == "reseed") print "reseed node", id
            if (kind == "unpin") print "unpin", one_of("node link ground tiles mark")
            if (kind == "ground") print one_of("raise lower flood"), "ground",
                round ? draw(360) - 180 " " draw(180) - 90 : draw(width) " " draw(height), round ? 300 + draw(3000) : 20 + draw(200), 1 + draw(2000)
            room = rooms[draw(room_count)]; mark = marks[draw(mark_count)]
            spot = draw(width - 8) " " draw(height - 8)
            if (kind == "room") print "add room attic\nadd door attic", room, "kind", one_of("open secret")
            if (kind == "door") print "add door", room, rooms[draw(room_count)]
            if (kind == "unroom") print "remove room", room
            if (kind == "undoor") print "remove door", doors[draw(door_count)]
            if (kind == "paint") print "paint", spot, 1 + draw(8), 1 + draw(8), one_of("floor blocked shallow deep")
            if (kind == "stamp") print "stamp", pieces[draw(piece_count)], spot, "turn", 90 * draw(4)
            if (kind == "reroll") print "reroll", spot, 8 + draw(24), 8 + draw(24), draw(99)
            if (kind == "mark") print draw(2) ? "remove mark " mark : "add mark " spot " treasure crown"
            if (kind == "level") print "level", id, draw(2) ? "reroll 10 10 14 14" : "paint 12 12 3 2 floor" }'
}

# survives WORLD LINE: prints "refused" if wgen-edit refuses the line by number, and else "kept" if
# every promise holds, both then and after the stages that follow the word -- have run again.
survives() {
    local world=$1 line=$2 stage
    if ! wgen-edit -q -e "$line" "$world" >edited 2>refusal; then
        grep -q ": line 1: '$line': " refusal && echo refused
        return
    fi
    wgen-check -q edited >&2 || return
    for stage in "${@:3}"; do
        read -ra words <<<"$stage"
        "${words[@]}" -q edited -o edited && wgen-check -q edited >&2 || return
    done
    echo kept
}

# level_sums WORLD: each node's id, and a sum of its whole level but for the history.
level_sums() {
    wgen-tiles -q -t --node all --size 48 "$1" | awk '
        BEGIN { for (i = 32; i < 127; i++) code[sprintf("%c", i)] = i }
        $1 == "set" && $2 == "node" { id = $3 }
        $1 == "end" { print id, sum; sum = 0; next }
        $1 != "history" { for (i = length($0); i; i--) sum = (sum * 131 + code[substr($0, i, 1)]) % 1000000007 }'
}

# strangers_changed BEFORE AFTER LINE: how many levels differ, beside those of the line's own nodes
# and their neighbours.
strangers_changed() {
    local own
    own=$(awk '{ print $3, $1 == "add" ? $4 : $3 }' <<<"$3")
    { grep -h '^link' "$1" "$2" && diff <(level_sums "$1") <(level_sums "$2"); } |
        awk -v own=" $own " '$1 == "link" && (index(own, " " $2 " ") || index(own, " " $3 " ")) { near[$2]; near[$3] }
            $1 == ">" && !($2 in near) { count++ } END { print count + 0 }' || true
}

# renamed BEFORE AFTER: how many of the first world's nodes have another name or seed in the second.
renamed() {
    local program='{ print $2, $c["name"], $c["seed"] }'
    each node "$program" <"$1" | grep -cvxFf <(each node "$program" <"$2") || true
}
