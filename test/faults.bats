#!/usr/bin/env bats
# What a tool does when the machine, or the size that a file claims, lets it down.
load common

# capped KIB COMMAND...
capped() {
    (ulimit -v "$1" && shift && exec "$@")
}

needs_memory_cap() {
    capped 262144 wgen-cat --version >/dev/null 2>&1 || skip 'this build cannot run under a memory cap'
}

build_starver() {
    needs_memory_cap
    getconf GNU_LIBC_VERSION >/dev/null || skip 'needs the GNU C library'
    cc -shared -fPIC -o starve.so "$ROOT/test/starve.c"
}

@test "-o may name the input, a link, a FIFO or /dev/stdout" {
    wgen-nodes -s 1 >world
    wgen-prune world >wanted
    cp world own && chmod 600 own
    wgen-prune own -o own
    cmp own wanted
    [ -n "$(find own -perm 600)" ]

    mkdir folder && ln -s ../target folder/link
    wgen-prune world -o folder/link
    [ -L folder/link ]
    cmp target wanted

    mkfifo fifo
    wgen-prune world -o fifo &
    cmp fifo wanted
    wait $!

    { echo before && wgen-prune world -o /dev/stdout; } >appended
    { echo before && cat wanted; } | cmp - appended
}

@test "a write that fails halfway leaves the file as it was" {
    echo precious >kept
    limited() { (ulimit -f 8 && exec "$@"); }
    refuses 1 'cannot write kept' limited wgen-nodes -s 1 --count 5000 -o kept
    [ "$(cat kept)" = precious ]
    [ -z "$(find . -name '*.tmp')" ]
}

@test "a kill in mid-write leaves the file as it was, and no other" {
    echo precious >kept
    mkfifo feed
    for signal in TERM KILL; do
        wgen-cat feed -o kept 3>&- &
        exec 4>feed
        wgen-nodes --seeds 1..2000 >&4 # more than the pipe holds, so some has been written
        kill -s $signal $!
        wait $! || true
        exec 4>&-
        [ "$(cat kept)" = precious ]
        [ "$signal $(uname)" = 'KILL Darwin' ] || [ -z "$(find . -name '*.tmp')" ]
    done
}

@test "memory follows the bytes read, not what a header claims" {
    needs_memory_cap
    printf 'wgen 1\nspace cube 4096\nlayer height f32\n0\n' >text
    printf 'wgen 1 binary\nspace grid 16384 16384\nlayer a fix\n\0\0\0\020\0\0\0\0' >layer
    printf 'wgen 1 binary\nspace sphere\ntable t a:u32\n\377\377\377\377\377\0\0\0' | gzip >table
    refuses 1 'has 1 values, not 4096' capped 262144 wgen-cat text
    refuses 1 'cut off' capped 262144 wgen-cat layer
    refuses 1 'past the limit' capped 262144 wgen-cat table
    { echo 'wgen 1' && head -c 40000000 /dev/zero | tr '\0' a; } | gzip -1 >endless
    refuses 1 'longer than' capped 262144 wgen-cat endless
}

@test "threads that cannot start change nothing" {
    build_starver
    wgen-sphere -s 1 --size 64 -j 1 >wanted
    LD_PRELOAD=./starve.so wgen-sphere -s 1 --size 64 -j 7 | cmp - wanted
}

@test "whichever allocation fails, a tool says so or still gives the same output" {
    build_starver
    : >input
    printf '%s\n' 'set node 3 name Home' 'add link 3 9' 'level 3 paint 20 20 floor' >edits
    while read -ra command; do
        "${command[@]}" -j 1 <input >wanted
        total=$(STARVE_AT=0 LD_PRELOAD=./starve.so "${command[@]}" -j 1 <input 2>&1 >/dev/null | tail -n 1)
        for ((at = 1; at <= total; at += 1 + total / ${STARVE_TRIES:-12})); do
            code=0
            echo precious >got
            STARVE_AT=$at LD_PRELOAD=./starve.so "${command[@]}" -j 1 -o got <input 2>errors || code=$?
            echo "${command[*]}: allocation $at of $total: status $code: $(cat errors)"
            if [ $code -eq 0 ]; then
                cmp got wanted
            else
                [ $code -eq 1 ]
                grep -qi memory errors
                [ "$(cat got)" = precious ]
            fi
        done
        [ "$(head -c 4 wanted)" != wgen ] || mv wanted input
    done <<'END'
wgen-nodes -s 1 --layout organic
wgen-prune --detour 2
wgen-connect --locks 2
wgen-edit --file edits
wgen-render --format svg
wgen-tiles --node 3 -
wgen-plan -s 1 --rooms 12 --floors 2
wgen-tiles --kit cavern -
wgen-render --width 200
wgen-tiles -s 1 --kit shore -b
wgen-coast
wgen-render --width 200
wgen-check
wgen-sphere -s 1 --size 32
wgen-plates
wgen-climate
wgen-rivers
wgen-nodes --count 20 -
wgen-prune
wgen-connect
wgen-info --earth
wgen-render --width 200
wgen-export geojson
wgen-crop --size 33
END
}
