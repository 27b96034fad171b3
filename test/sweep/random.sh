#!/usr/bin/env bash
# usage: random.sh [COUNT [FIRST]]
# Runs stages with options, edits and orders drawn at random, a pipeline for each seed from FIRST.
# Each step must give a world that keeps its promises, or a refusal that refusals.txt allows. Each
# fault is printed with the command that shows it; with SHOW_REFUSALS set, so is each refusal.
set -uo pipefail
here=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=test/edits.bash
source "$here/edits.bash"
count=${1:-500} first=${2:-1}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
grep -v '^#\|^$' "$here/sweep/refusals.txt" >allowed

# Each pipeline in its usual order, then the stages that may be run on it at any time. A step of the
# former is sometimes left out, and after a refusal is tried again with few options.
pipelines=(
    'nodes prune connect realms edit node coast: nodes prune connect realms edit edit'
    'nodes prune connect edit edit node: nodes prune connect edit'
    'sphere plates climate rivers nodes prune connect realms edit node coast: sphere plates climate rivers nodes prune connect realms edit edit'
    'sphere climate rivers crop nodes prune connect realms edit node: climate rivers nodes prune connect edit'
    'sphere plates climate rivers nodes prune connect realms crop: plates rivers crop edit'
    'plan edit tiles edit coast: edit reroll connect'
    'tiles coast edit reroll: coast connect edit edit reroll'
    'tiles edit coast nodes prune connect: coast connect edit prune')
declare -A edits=(
    [node]='move move leap place link far cut remove rename start role key number kit plan env kind reseed level unpin'
    [height]='ground ground' [room]='room door unroom undoor' [tile]='paint paint stamp reroll mark')

# What keeps a world small: options that are always given, and the most that a number may be.
declare -A always=([sphere]='size' [crop]='size' [nodes]='count')
declare -A most=([sphere.size]=48 [crop.size]=65 [crop.span]=6000 [nodes.count]=90 [nodes.size]=300
    [nodes.spacing]=12 [nodes.radius]=8 [plan.rooms]=40 [plan.floors]=4 [plan.locks]=8 [plan.secrets]=8
    [tiles.size]=140 [tiles.people]=1500 [tiles.zones]=6 [tiles.floor]=2 [realms.years]=900
    [connect.locks]=6 [connect.lairs]=5 [connect.lair-size]=8 [sphere.radius-km]=30000)
declare -A least=([sphere.size]=12 [nodes.count]=8 [tiles.size]=40)
# Values for the options that take any text. The others of those are left out.
declare -A texts=([nodes.envs]='1x1 3x1 3x3 forest,desert a:3,b:9,c' [connect.start]='0 1 5'
    [crop.node]='0 3' [crop.chunk]='0,0 -3,2' [crop.patch]='0/0/0/0 4/3/7/0 2/9/100/511'
    [tiles.palette]='desert tundra' [tiles.site]='lich-tomb bandit-camp')

# By STAGE.OPTION: its type, bounds, usual value, whether it is only for a new world, and words.
declare -A described options
while read -r stage name rest; do
    described[$stage.$name]=$rest options[$stage]+=" $name"
done < <(wgen-info --describe | jq -r '.stages[] | .name as $stage | .options[] |
    select(.answers or .needs or (.type | test("^(files|texts)$")) | not) |
    [$stage, .name, .type, (.low // 0 | ceil), (.high // 0 | floor),
        ((.default // "" | tonumber?) // 0 | floor), .new_only // false] + (.choices // []) | join(" ")')

# These leave their result in REPLY, since a subshell would lose the state.
draw() { state=$(((state * 48271 + 11) % 2147483647)) REPLY=$((state / 16 % $1)); }
one_of() { draw $# && REPLY=${*:REPLY+1:1}; }

# draw_number KEY LOW HIGH USUAL: one time in five an end of the range.
draw_number() {
    local low=$2 high=${most[$1]:-$(($3 <= 400 ? $3 : $4 ? 4 * $4 : 24))}
    high=$((high < $3 ? high : $3))
    draw 10
    case $REPLY in
    0) REPLY=$low ;;
    1) REPLY=$high ;;
    *) low=${least[$1]:-$low} && draw $((high - low + 1)) && REPLY=$((low + REPLY)) ;;
    esac
}

# add_option STAGE NAME: to `command`.
add_option() {
    local type low high usual new_only words one
    read -r type low high usual new_only words <<<"${described[$1.$2]}"
    [[ $new_only = true && -n $so_far || " ${command[*]} " = *" --$2 "* ]] && return
    [ "$type" = text ] && words=${texts[$1.$2]:-}
    draw_number "$1.$2" "$low" "$high" "$usual" && one=$REPLY
    draw_number "$1.$2" "$low" "$high" "$usual"
    # shellcheck disable=SC2086 # a list of words
    case $type in
    switch) command+=("--$2") && return ;;
    range) REPLY=$((one < REPLY ? one : REPLY))..$((one < REPLY ? REPLY : one)) ;;
    size) REPLY=${one}x$REPLY ;;
    pair) REPLY=$((one / 2)),$((REPLY / 4)) ;;
    choice | file | text) [ -n "$words" ] && one_of $words || return 0 ;;
    esac
    command+=("--$2" "$REPLY")
}

add_edits() {
    local kinds='' part line
    wgen-cat -t world >text
    for part in "${!edits[@]}"; do
        grep -Eq "^(table|layer) $part " text && kinds+=" ${edits[$part]}"
    done
    for _ in $(draw 4 && seq $((REPLY > 1 ? REPLY : 1))); do
        # shellcheck disable=SC2046,SC2086 # a list of words
        one_of $(printf '%s\n' ${kinds:-unpin} | LC_ALL=C sort)
        while read -r line; do command+=(-e "$line"); done < <(an_edit "$REPLY" "$state" <text)
    done
}

# draw_command STEP [plain]: a stage, or wgen-tiles as `node` or `reroll`.
draw_command() {
    local stage=$1 plain=${2:-} name left
    [[ $1 = node || $1 = reroll ]] && stage=tiles
    command=("wgen-$stage")
    draw 6
    [[ -z $so_far || $REPLY = 0 && $1 != node ]] && command+=(-s "$((seed + ${#so_far}))")
    case $1 in
    edit) add_edits && return ;;
    node) draw 8 && command+=(--node "$REPLY") ;;
    reroll) draw 30 && command+=(--reroll "$((REPLY % 6 * 5)),$((REPLY - REPLY % 5)),14,$((8 + REPLY % 7))") && return ;;
    tiles) [ -z "$so_far" ] && add_option tiles kit ;;
    esac
    for name in ${always[$stage]:-}; do add_option "$stage" "$name"; done
    one_of 0 0 1 1 2 3 4
    [ -z "$plain" ] || return 0
    for ((left = REPLY; left > 0; left--)); do
        # shellcheck disable=SC2086 # a list of words
        one_of ${options[$stage]} && add_option "$stage" "$REPLY"
    done
}

# A tool that takes so many seconds of processor time has hung.
briefly() (ulimit -t 20 && exec "$@")

fault() {
    echo "FAULT at seed $seed: $1: $(grep -v '^ *ok \|^world ' said | head -c 400 | tr '\n' ' ')"
    echo "    $2"
    tally[faults]=$((tally[faults] + 1))
}

# Fails after a fault. After a refusal the world stays as it was.
take_step() {
    local shown=${so_far:+$so_far |} word status
    draw_command "$@"
    [[ -n $so_far && ${command[0]} =~ sphere|nodes|tiles ]] && command+=(-)
    for word in "${command[@]}"; do
        [[ $word = *' '* ]] && shown+=" '$word'" || shown+=" $word"
    done
    briefly "${command[@]}" -q <world >next 2>said
    status=$?
    if ((status == 0)); then
        briefly wgen-check -q next >said 2>&1 || { fault 'wgen-check fails' "$shown" && return 1; }
        mv next world
        so_far=$shown tally[worlds]=$((tally[worlds] + 1))
    elif ((status <= 2)) && [ "$(wc -l <said)" = 1 ] && grep -Eqf allowed said; then
        tally[refusals]=$((tally[refusals] + 1))
        [ -z "${SHOW_REFUSALS:-}" ] || printf 'refused: %s\n    %s\n' "$(<said)" "$shown"
    else
        fault "status $status" "$shown"
        ((status <= 2))
    fi
}

# The last world can be drawn, and made again from its history.
finish() {
    briefly wgen-render -q --width 96 world >picture 2>said || fault 'it cannot be drawn' "$so_far"
    draw 4
    ((REPLY > 0)) || cmp -s <(wgen-info --hash world) \
        <(sh -c "$(wgen-info --history world)" 2>said </dev/null | wgen-info --hash) ||
        fault 'its history makes another world' "$so_far"
}

# shellcheck disable=SC2086 # lists of words
run_pipeline() {
    local step was so_far='' pipeline=${pipelines[seed % ${#pipelines[@]}]}
    state=$seed
    draw 2 && draw 2 && draw 2 && : >world
    for step in ${pipeline%:*}; do
        draw 16
        [[ -n $so_far && $REPLY = 0 ]] && continue
        was=$so_far
        take_step "$step" || return 0
        [ "$so_far" != "$was" ] || take_step "$step" plain && [ -n "$so_far" ] || return 0
        while draw 3 && ((REPLY == 0)); do
            one_of ${pipeline#*:}
            take_step "$REPLY" || return 0
        done
    done
    finish
}

declare -A tally=([worlds]=0 [refusals]=0 [faults]=0)
for ((seed = first; seed < first + count; seed++)); do run_pipeline; done
echo "$count pipelines: ${tally[worlds]} worlds, ${tally[refusals]} refusals, ${tally[faults]} faults"
((tally[faults] == 0))
