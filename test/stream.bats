#!/usr/bin/env bats
# The stream's two forms, and wgen-cat.
load common

typed() {
    printf '%s\n' 'wgen 1' 'seed moonrise' 'space plane 0 0 100 100' \
        'table node id:u32 x:fix y:fix env:str' 'node 5 12.5 30.25 forest' \
        'node 9 40 18.000125 salt%20flats' 'table link a:u32 b:u32 kind:str' 'link 5 9 local' end
}

# rejects PATTERN EDIT: the typed world, changed by the sed script, is refused in those words.
rejects() {
    typed | sed "$2" >edited.wgen
    refuses 1 "$1" wgen-cat edited.wgen
}

@test "text, binary and gzip hold the same worlds" {
    { wgen-nodes -s 1 && wgen-tiles -s 2 && wgen-sphere -s 3 --size 32; } | wgen-cat -t >text.wgen
    wgen-cat -b text.wgen | gzip | wgen-cat -t | cmp - text.wgen
    [ "$(wgen-cat -b text.wgen | wgen-info --hash)" = "$(wgen-info --hash text.wgen)" ]
    [ "$(wgen-info --hash text.wgen | sort -u | wc -l)" -eq 3 ]
}

@test "an editor's habits change nothing" {
    typed >clean.wgen
    { printf '\357\273\277# my map\r\n\r\n' && typed | awk '{ gsub(/ /, " \t"); print " " $0 " \r\n\r" }'; } |
        wgen-cat | cmp - clean.wgen
    typed | sed 's/12.5/12.5000004/; s/^link 5/# a road\n&/' | wgen-cat | cmp - clean.wgen
}

@test "a fault in a stream is named, with its line" {
    rejects 'edited.wgen:5: x is .twelve' 's/12.5/twelve/'
    rejects ':6: .*more than its 4 fields' 's/%20/ /'
    rejects ':8: this link has no kind' 's/ local//'
    rejects 'node 7, which does not exist' 's/link 5/link 7/'
    rejects 'node 9 to itself' 's/link 5/link 9/'
    rejects 'the id 5' 's/node 9/node 5/'
    rejects 'needs a column x:fix' 's/x:fix/x:f32/'
    rejects 'hexadecimal' 's/%20/%2/; s/2flats/2/'
    rejects 'not UTF-8' 's/%20/%FF/'
    rejects 'format version 2' 's/wgen 1/wgen 2/'
    rejects 'cut off' '/^end/d'
    rejects 'promises another world' 's/^end/end more/'
    rejects 'limit of 16384' 's/plane.*/grid 16385 2/'
    rejects 'limit of 4096' 's/plane.*/cube 4097/'
}

@test "absurd layers are refused" {
    grid() { printf '%s\n' 'wgen 1' 'space grid 2 1' "$@" end >grid.wgen; }
    grid 'layer height f32' '1 nan'
    refuses 1 'finite' wgen-cat grid.wgen
    grid 'layer drain u32' '0 2'
    refuses 1 'cell 2' wgen-cat grid.wgen
    grid 'table legend glyph:str name:str class:str' 'legend . grass floor' 'layer tile glyph' '.x'
    refuses 1 "'x' at 1,0 is not in the legend" wgen-cat grid.wgen
}

@test "wgen-cat picks worlds, and closes the stream after the last" {
    wgen-nodes --seeds 1..5 >five.wgen
    wgen-tiles -s 2 >level.wgen
    wgen-cat --world 2..3 five.wgen | cmp - <(wgen-nodes --seeds 2..3)
    wgen-cat --seed 002 --space grid five.wgen level.wgen | cmp - level.wgen
    refuses 1 'none of the 5 worlds' wgen-cat --seed 9 five.wgen
}

@test "wgen-check forwards only what holds, and knows its promises" {
    wgen-nodes -s 1 | wgen-prune | wgen-connect >good.wgen
    wgen-check -q --pass good.wgen | cmp - good.wgen
    grep -v '^link .* gate' good.wgen >bad.wgen
    run -3 --separate-stderr wgen-check --pass bad.wgen
    [ -z "$output" ]
    typed | wgen-check --require connected --require uncrossed | grep -c '^  ok' | grep -qx 3
    refuses 2 "no promise 'pretty'" wgen-check --require pretty good.wgen
    typed | sed 's/^end/set promise.pretty yes\n&/' >unknown.wgen
    breaks pretty unknown.wgen
}
