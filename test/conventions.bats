#!/usr/bin/env bats
# What every tool has in common.
# shellcheck disable=SC2317 # each test's `check` is called by each_reader
load common

STARTERS=(nodes tiles sphere)
# Each reader of streams, and the input that suits it.
READERS=(nodes:nodes prune:nodes connect:pruned coast:level plates:sphere climate:sphere
    rivers:climate crop:sphere render:level cat:level info:level check:level 'export json:level')

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-nodes -s 1 >nodes
    wgen-prune nodes >pruned
    wgen-tiles -s 1 --kit shore >level
    wgen-sphere -s 1 --size 32 >sphere
    wgen-climate sphere >climate
}

# Calls a function with $tool, a command's words, and $input set for each reader.
each_reader() {
    for reader in "${READERS[@]}"; do
        read -ra tool <<<"wgen-${reader%:*}"
        input=$BATS_FILE_TMPDIR/${reader#*:}
        echo "${tool[*]}"
        "$1"
    done
}

# Runs a command with a terminal for its input and output.
in_terminal() {
    script -qec "$1" /dev/null
}

@test "every tool has help with an example, a version, and refuses unknown options" {
    for path in "$WGEN_BUILD"/bin/*; do
        name=${path##*/}
        "$name" --help | grep -A1 '^example:' | grep -q "$name"
        [ "$("$name" -h)" = "$("$name" --help)" ]
        "$name" --version | grep -Eqx "$name [0-9.]+"
        refuses 2 "^$name: " "$name" --no-such-option
        refuses 2 "^$name: " "$name" --hel
    done
}

@test "a value out of range names the option and the range" {
    refuses 2 '--jobs takes a whole number from 1 to 1024' wgen-nodes -j 0
    refuses 2 '--count needs a value' wgen-nodes --count
    refuses 2 "unknown option '--coun'" wgen-nodes --coun 5
    refuses 2 'from .* to 4096' wgen-sphere --size 4097
    refuses 2 'seed is empty' wgen-tiles -s ''
    refuses 2 "reads no file such as .world." wgen-plan world
    refuses 2 '--seeds takes A..B' wgen-tiles --seeds 9..1
}

@test "a stream is not written under the extension of an export" {
    for extension in $(wgen-info --describe | jq -r '.exports[].extensions[]' | grep -vx 'bin\|raw'); do
        refuses 2 'pipe it to wgen-' wgen-nodes -s 1 -o "world.$extension"
    done
}

@test "empty, foreign and cut-off input get one line, and an existing file stays" {
    check() {
        echo precious >kept
        head -c "$(($(wc -c <"$input") - 9))" "$input" >short
        echo 'x,y' >foreign
        refuses 1 "^${tool[0]}: .*empty" "${tool[@]}" -o kept /dev/null
        refuses 1 'foreign:1: .*not a wgen stream' "${tool[@]}" -o kept foreign
        refuses 1 'cut off' "${tool[@]}" -o kept short
        refuses 1 'cannot open absent' "${tool[@]}" -o kept absent
        [ "$(cat kept)" = precious ]
        [ -z "$(find . -name '*.tmp')" ]
    }
    each_reader check
}

@test "a file, stdin, gzip, -o and any number of threads give the same output" {
    check() {
        "${tool[@]}" -j 1 "$input" >wanted
        "${tool[@]}" -j 7 - <"$input" | cmp - wanted
        gzip <"$input" | "${tool[@]}" - -o got
        cmp got wanted
    }
    each_reader check
}

@test "a full disk is an error, and a closed pipe is not" {
    [ -c /dev/full ] || skip 'no /dev/full'
    check() {
        refuses 1 'No space left' "${tool[@]}" -o /dev/full "$input"
        { sleep 0.02 && "${tool[@]}" "$input" 2>errors; } | true
        [ ! -s errors ]
    }
    each_reader check
}

@test "filters pass on other kinds of world, and what they do not know" {
    check() {
        [[ ${tool[0]} != wgen-@(render|info|check|export|crop) ]] || return 0
        printf '%s\n' 'wgen 1' 'seed 0' 'space grid 2 1' 'layer mine u8' '1 2' 'end more' >other
        { cat other && wgen-cat -t "$input" | sed '$d' &&
            printf '%s\n' 'set mine kept' 'table mine a:str' 'mine a%20b' end; } >both
        "${tool[@]}" both >got
        head -n 6 got | cmp - other
        [ "$(grep -cxE 'set mine kept|mine a%20b' got)" -eq 2 ]
        sed 's/ more//' other >unsuited
        [ "${tool[0]}" = wgen-cat ] || refuses 1 'no world in the input suits' "${tool[@]}" unsuited
    }
    each_reader check
}

@test "a starter never eats stdin, and a world in a range is the one made alone" {
    for name in "${STARTERS[@]}"; do
        tool=("wgen-$name")
        [ "$name" != sphere ] || tool+=(--size 32)
        [ "$(echo line | { "${tool[@]}" -s 1 >/dev/null && cat; })" = line ]
        echo | refuses 2 '-s random' "${tool[@]}"
        "${tool[@]}" -s 007 >alone
        "${tool[@]}" --seeds 1..20 -j 3 | wgen-cat --seed 7 | cmp - alone
        "${tool[@]}" --seeds 6..8 -o "$name/{seed}.wgen"
        cmp "$name/7.wgen" alone
        [ "$("${tool[@]}" | wgen-info --hash)" != "$("${tool[@]}" -s random | wgen-info --hash)" ]
    done
}

@test "new planets are binary, the rest text, and a filter answers in kind" {
    [ "$(wgen-nodes -s 1 | wgen-prune | sed -n 1p)" = 'wgen 1' ]
    [ "$(wgen-nodes -s 1 -b | wgen-prune | head -c 13)" = 'wgen 1 binary' ]
    [ "$(wgen-sphere -s 1 --size 32 | head -c 13)" = 'wgen 1 binary' ]
    refuses 2 'wgen-render' wgen-nodes -s 1 -o map.png
}

@test "no tool waits on a terminal or writes binary to one" {
    script -qec true /dev/null || skip 'no script(1) from util-linux'
    run -2 in_terminal wgen-prune
    [[ $output == *'| wgen-prune'* ]]
    run -2 in_terminal 'wgen-sphere -s 1 --size 32'
    [[ $output == *'is binary'* ]]
    run -0 in_terminal 'wgen-sphere -s 1 --size 32 | wgen-render'
    [[ $output == *$'\e['* && $output != *PNG* ]]
}

@test "history remakes the world" {
    cp "$ROOT/share/kits/cavern.kit" 'my "own".kit'
    printf '%s\n' '..~~~~' '.#~~~.' >typed.txt
    while read -r pipeline; do
        echo "$pipeline"
        bash -c "$pipeline" </dev/null | wgen-cat -t >made
        sh -c "$(wgen-info --history made)" </dev/null | wgen-cat -t | cmp - made
    done <<'END'
wgen-nodes --count 30 --envs 'salt flats,-' -j 3 | wgen-prune --max-degree 4 | wgen-connect -s 5 --locks 1
wgen-tiles -s "it's" --kit 'my "own".kit' --size 60x50 | wgen-coast -s random
wgen-import ascii typed.txt | wgen-coast
wgen-tiles -s 3 | wgen-nodes --count 9 - | wgen-prune | wgen-connect
wgen-nodes -s 4 | wgen-prune | wgen-connect | wgen-tiles --node all - | wgen-cat --world 3 | wgen-coast
wgen-sphere -s 5 --size 32 --land 35.5 | wgen-plates | wgen-climate | wgen-rivers | wgen-crop --at -20,10 --size 33
END
}

@test "a seed stays text in streams, history, JSON and file names" {
    seed=$'../a "b" \'c\' $(touch hit) `touch hit` <i>%20\n-é'
    mkdir out
    wgen-nodes -s "$seed" | wgen-prune -o 'out/{seed}.wgen'
    [ "$(find . -type f | wc -l)" -eq 1 ]
    [ "$(wgen-info --json out/* | jq -r .seed)" = "$seed" ]
    sh -c "$(wgen-info --history out/*)" | cmp - out/*
    [ ! -e hit ]
    cat out/* out/* >twice
    refuses 1 'a second world' wgen-prune twice -o 'again/{seed}'
}
