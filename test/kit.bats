#!/usr/bin/env bats
# The syntax of kits, and wgen-tiles --lint.
load common

CELLAR=$ROOT/test/fuzz/seeds/kit/cellar.kit

# kit LINE...: writes my.kit, with those lines after three of its own.
kit() { printf '%s\n' 'tile . floor floor' 'tile # wall blocked' 'socket-type door glyph +' "$@" >my.kit; }
SQUARE=(draw '##+##' '#...#' '+...+' '#...#' '##+##' end)
# faults PATTERN: lint names it, and so does an attempt at a level.
faults() {
    run -1 wgen-tiles --lint my.kit
    echo "$output"
    grep -Eq "$1" <<<"$output"
    refuses 1 "$1" wgen-tiles -s 1 --kit my.kit
}
pieces() { wgen-tiles --kit my.kit "$@" | wgen-check -q --pass | grep '^piece '; }

@test "the built-in kits have no faults, in any travel mode" {
    for file in "$ROOT"/share/kits/*.kit; do
        for travel in walk wade swim; do wgen-tiles -q --lint "$file" --travel $travel --size 32; done
    done
}

@test "a kit saved with CRLF, a byte-order mark, tabs or trailing blanks gives the same level" {
    hash_of() { wgen-tiles -s 1 --boss --kit "$1" | wgen-info --hash; }
    sed 's/$/\r/' "$CELLAR" >crlf
    { printf '\xef\xbb\xbf' && cat "$CELLAR"; } >bom
    tr ' ' '\t' <"$CELLAR" >tabbed
    sed 's/^/\t/; s/$/  /' "$CELLAR" >indented
    sed 's/^piece/PIECE/; s/^end/End/' "$CELLAR" >capitals
    for file in crlf bom tabbed indented capitals; do
        [ "$(hash_of $file)" = "$(hash_of "$CELLAR")" ]
    done
}

@test "lint names each fault by its line" {
    kit 'piece a' draw '##+##' '#...#' '#..#' '#...#' '#####' end
    faults 'my.kit:8: .*ragged'
    kit 'piece a' draw '#+###' '#.#.#' '#####' end
    faults 'my.kit:7: .*sealed interior at column 3, row 1'
    kit 'socket-type door fits hatch' 'piece a' "${SQUARE[@]}"
    faults 'my.kit:7: nothing fits'
    kit 'piece a min 3 max 2' "${SQUARE[@]}"
    faults 'my.kit:4: limits contradict'
    kit 'group g max 2' 'piece a group g min 3' "${SQUARE[@]}"
    faults 'my.kit:4: limits contradict'
    kit 'piece a min 1' 'recipe hall size 70..80'
    faults 'my.kit:4: .*too large'
    kit 'piece a' "${SQUARE[@]}" 'slot boss at 0 0'
    faults 'my.kit:12: slot boss is not on a floor'
}

@test "what cannot be read is refused by its line" {
    kit 'piece a' draw '#+#' '#?#' end
    faults 'my.kit:7: glyph \?'
    kit 'piece a' draw '#+#' $'#\t#' end
    faults 'my.kit:7: .*tab'
    kit 'piece a' draw '###' '#+#' '###' end
    faults "my.kit:7: .*edge"
    kit 'piece a' draw '#+#'
    faults 'my.kit:5: .*never ends'
    kit 'piece a wieght 2'
    faults "my.kit:4: 'wieght' .*weight"
    kit 'piece a' 'polygon wall 0,0 9,9 9,0 0,5'
    faults 'my.kit:5: the polygon meets itself'
    kit
    faults 'no piece'
}

@test "a piece that is too large is only a warning, unless it is required" {
    kit 'piece a' "${SQUARE[@]}" 'piece b' 'recipe hall size 70..80'
    wgen-tiles -s 1 --kit my.kit 2>warning | wgen-check -q
    grep -q 'warning: my.kit:12: .*too large' warning
}

@test "limits, weights, turns and mirroring hold" {
    kit 'piece a weight 9 turns 0,180 mirror no' "${SQUARE[@]}" 'piece b' "${SQUARE[@]}" \
        'piece c min 4 max 4 weight 99' "${SQUARE[@]}"
    pieces -s 1 --size 300 >all
    [ "$(grep -c ' c main' all)" -eq 4 ]
    [ "$(grep -c ' a main' all)" -gt $((5 * $(grep -c ' b main' all))) ]
    [ "$(awk '$3=="a" {print $8, $9}' all | sort -u | xargs)" = "0 0 180 0" ]
    [ "$(awk '$3=="b" {print $8, $9}' all | sort -u | wc -l)" -eq 8 ]
}

@test "required pieces are placed, or the error says which and why" {
    kit 'piece vault min 40' "${SQUARE[@]}"
    [ "$(pieces -s 1 --size 48 | wc -l)" -ge 40 ]
    refuses 1 'seed 1: my.kit:4: required piece vault has room for only [0-9]+ of its min 40' \
        wgen-tiles -s 1 --kit my.kit --size 20
    refuses 1 'no boss zone' wgen-tiles -s 1 --kit my.kit --boss
}

@test "five kinds of cave and five zones never give five caves" {
    lines=('group cave optional' 'group camp optional' 'group well optional')
    for name in a b c d e; do lines+=("piece $name group cave" "${SQUARE[@]}"); done
    kit "${lines[@]}" 'piece camp group camp' "${SQUARE[@]}" 'piece well group well' "${SQUARE[@]}"
    wgen-tiles --seeds 1..30 --kit my.kit --zones 5 >levels
    awk '/^wgen /{n=0} $1=="piece" && $4=="cave" && ++n>2 {exit 1}' levels
    [ "$(grep -c '^piece ' levels)" -eq 150 ]
    grep -q '^group cave 2 ' levels
}

@test "sockets join only types that fit, and those that meet are joined" {
    kit 'socket-type door fits door' 'socket-type pipe glyph ^ fits pipe' 'piece a' "${SQUARE[@]}" \
        'piece b' "${SQUARE[@]//+/^}"
    wgen-tiles -s 1 --kit my.kit --gap-chance 0 --structure-pieces 20 >level
    awk '$1=="piece" {name[$2]=$3} $1=="joint" && $7~/fit|meet/ && name[$2]!=name[$3] {exit 1}' level
    grep -q '^joint .* 0 meet ' level
}

@test "the boss is far from the door, the loot behind it at a wall, the guards between" {
    kit 'group lair boss' 'piece den group lair turns none' 'draw across odd' '#####' \
        '#....' '#....' '#....' '#....' '#....' '#....' '#....' '#....' '####+' end \
        'slot guard' 'slot loot' 'slot boss'
    wgen-tiles --seeds 1..20 --kit my.kit --boss |
        awk '$1=="piece" {top=$11} $1!="mark" {next} {y=$3-top; n[$4]++}
             $4=="boss" {boss=y; if (y<2 || y>3) exit 1}
             $4=="loot" && y!=1 {exit 1} $4=="guard" && y<=boss {exit 1}
             END {exit !(n["boss"]==20 && n["loot"]==20 && n["guard"]>=40)}'
}

@test "a box that defeats the kit is recorded" {
    kit 'piece a max 2' "${SQUARE[@]}"
    wgen-tiles -s 1 --kit my.kit | wgen-check -q --pass >level
    grep -q '^box .* empty$' level
    run -3 wgen-check --require boxes=filled <(sed '/promise.boxes/d' level)
}

@test "polygons, drawings, recipes and rules mix, and a kit's tables reach the level" {
    for name in drift isle; do
        wgen-tiles --seeds 1..40 --kit "$ROOT/test/fuzz/seeds/kit/$name.kit" | wgen-check -q --pass >levels
    done
    grep -qx 'note a%20b 3' levels
}

@test "a kit's table comes through whole, whatever tables the stages have come to write" {
    for name in $(wgen-info --describe | grep -o 'table:[a-z-]*' | sort -u | cut -d: -f2); do
        printf 'table %s k:u32\nrow %s 4242\n' "$name" "$name" | cat - "$ROOT/share/kits/shore.kit" >my.kit
        wgen-tiles -s 1 --kit my.kit 2>said | wgen-coast | wgen-edit -e 'paint 40 40 floor' >level
        grep -qx "$(grep -o 'kit-.*' said || echo "$name") 4242" level
    done
}

@test "a beginner's slips are told with their cure" {
    kit 'piece a rim wall' 'polygon floor 0,0 9,0 9,9 0,9' 'socket edge 1'
    faults "my.kit:4: .*sealed interior.*'part TILE"
    echo 'part floor 3,-1 6,-1 6,2 3,2' >>my.kit
    wgen-tiles -q --lint my.kit
    kit 'piece a' draw '###' '#.#' '###' end
    faults 'my.kit:4: piece a has no socket'
    kit 'piece a' '+..#'
    faults "my.kit:5: .*put 'draw' above"
    kit 'piece a' "${SQUARE[@]}" 'slot boss'
    run -1 wgen-tiles --lint my.kit
    [[ $output == *'my.kit:12: piece a has a boss slot but is in no boss group'* ]]
}

@test "a boss that may be absent and an unknown palette each get one warning" {
    wgen-tiles -s 1 --bind boss=dragon --palette dessert 2>said >/dev/null
    [ "$(grep -c 'add --boss' said)" -eq 1 ]
    [ "$(grep -c "no palette is called 'dessert'" said)" -eq 1 ]
    wgen-nodes -s 7 --count 12 | wgen-prune | wgen-connect | wgen-edit -e 'set node 3 palette dessert' >world
    wgen-tiles --node all world 2>said >/dev/null
    [ "$(grep -c 'no palette is called' said)" -eq 1 ]
    wgen-tiles -s 1 --bind boss=dragon --boss --palette desert 2>said >/dev/null
    run -1 grep -E 'add --boss|no palette' said
}

@test "a kit that suggests no site gets none" {
    wgen-tiles -s 1 --kit "$CELLAR" --boss >level.wgen
    grep -q '^mark .* boss boss ' level.wgen
    run -1 grep '^set site ' level.wgen
}
