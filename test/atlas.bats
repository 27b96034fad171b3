#!/usr/bin/env bats
load common

small=(--width 200 --level-width 100)

@test "levels that the atlas makes are those that the tools make" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect >world.wgen
    wgen-tiles --node all world.wgen | wgen-coast >levels.wgen
    wgen-atlas "${small[@]}" -o made world.wgen
    wgen-atlas "${small[@]}" -o given world.wgen levels.wgen
    diff -r made given
    [ "$(find made/levels -name '*.png' | wc -l)" -eq 8 ]
    run -1 grep -rIl 'https\?:' made
}

@test "the atlas refuses what is not one overworld and its levels" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect >world.wgen
    wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-tiles --node 40 - >stranger.wgen
    refuses 2 '-o DIR' wgen-atlas world.wgen
    refuses 1 'must be an overworld' wgen-atlas -o site stranger.wgen
    refuses 1 'node 40 belongs to another' wgen-atlas -o site world.wgen stranger.wgen
    refuses 1 'one overworld' wgen-atlas -o site world.wgen world.wgen
    [ ! -e site ]
}

two_worlds() {
    wgen-nodes -s 1 --count 8 | wgen-prune | wgen-connect >eight.wgen
    wgen-nodes -s 2 --count 6 | wgen-prune | wgen-connect >six.wgen
}

@test "a user's own files are never replaced or removed" {
    two_worlds
    for name in index.html style.css map.png levels/3.js; do
        mkdir -p own/levels && echo mine >"own/$name"
        refuses 1 "own/$name is in the way" wgen-atlas "${small[@]}" -o own six.wgen
        [ "$(find own -type f -exec cat {} +)" = mine ]
        rm -r own
    done

    wgen-atlas "${small[@]}" -o site eight.wgen
    echo mine | tee site/notes.txt site/levels/notes.txt >site/levels/7.png
    wgen-atlas "${small[@]}" -o site six.wgen
    [ "$(cat site/notes.txt site/levels/notes.txt site/levels/7.png | xargs)" = 'mine mine mine' ]
    echo 'body { color: red }' >>site/style.css
    cp -R site before
    refuses 1 'style.css is in the way' wgen-atlas "${small[@]}" -o site eight.wgen
    diff -r before site
}

@test "a new atlas leaves nothing of the old one" {
    two_worlds
    wgen-atlas "${small[@]}" -o site eight.wgen
    wgen-atlas "${small[@]}" -o site six.wgen
    wgen-atlas "${small[@]}" -j 1 -o fresh six.wgen
    diff -r fresh site
}

# Starts an atlas of six.wgen in site, and returns when it has drawn some and waits for more input.
start_halfway() {
    wgen-tiles --node all six.wgen >levels.wgen
    mkfifo feed
    wgen-atlas "${small[@]}" -o site feed 3>&- &
    exec 4>feed
    cat six.wgen levels.wgen >&4
    until [ -e site/.wgen-atlas/new/6 ]; do kill -0 $! && sleep 0.05; done
    rm feed
}

@test "an interrupted, killed or second atlas leaves the old one whole" {
    two_worlds
    wgen-atlas "${small[@]}" -o site eight.wgen
    cp -R site before
    start_halfway
    refuses 1 'another wgen-atlas is writing' wgen-atlas "${small[@]}" -o site eight.wgen
    kill -TERM $! && { wait $! || true; }
    diff -r before site

    start_halfway
    kill -KILL $! && { wait $! || true; }
    diff -r -x .wgen-atlas before site
    wgen-atlas "${small[@]}" -o site eight.wgen
    diff -r before site
}

@test "an error names the option or the permission at fault" {
    two_worlds
    refuses 1 'smaller --level-width' wgen-atlas --width 200 --level-width 32768 -o site six.wgen
    [ "$(id -u)" -ne 0 ] || skip 'root may write anywhere'
    mkdir -m 555 closed
    refuses 1 'Permission denied' wgen-atlas -o closed six.wgen
    refuses 1 'Permission denied' wgen-batch --seeds 1 -o closed 'wgen-nodes -s {seed}'
}
