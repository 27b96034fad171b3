#!/usr/bin/env bats
# The folder that wgen-atlas writes. test/page uses the page itself.
load common

small=(--width 200)

# The page itself is tested in test/page.
setup_file() {
    command -v wgen-atlas >/dev/null || skip 'wgen-atlas was left out of this build'
}

@test "a world is written as the steps that remake it, and needs no network" {
    wgen-sphere -s 'a b' --size 32 | wgen-nodes --count 8 - | wgen-prune | wgen-connect |
        wgen-edit -e 'set node 1 name </script>' | wgen-atlas "${small[@]}" -o site
    grep -qxF '["sphere","size","32","seed","a b"],' site/site.js
    [ "$(cd site && echo *)" = 'atlas.js index.html map.png module.js site.js style.css worker.js' ]
    run -1 grep -F '</script>' site/site.js
    run -1 grep -E 'https?:' site/{index.html,style.css,atlas.js,worker.js}
}

@test "a world that its history does not remake is stored whole" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect -t >world.wgen
    sed 's/^set gates .*/&\nset mine yes/' world.wgen | wgen-atlas "${small[@]}" -o changed
    grep -v ^history world.wgen | wgen-atlas "${small[@]}" -o unknown
    sed 's/^history wgen-prune/history touch hit/' world.wgen | wgen-atlas "${small[@]}" -o foreign
    cp "$ROOT/share/names/places".* mine.names
    wgen-connect --names mine.names --rename world.wgen | wgen-atlas "${small[@]}" -o filed
    for site in changed unknown foreign filed; do
        [ -s $site/world.js ]
        run -1 grep '^"steps"' $site/site.js
    done
    [ ! -e hit ]
}

@test "only levels that were given are stored" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect >world.wgen
    wgen-tiles --node 3 --kit cavern world.wgen | wgen-atlas "${small[@]}" -o site world.wgen -
    [ "$(ls site/levels)" = 3.js ]
    wgen-atlas --new -o site </dev/null
    [ "$(find site -name 3.js -o -name map.png -o -name index.html)" = site/index.html ]
}

@test "the atlas refuses what is not one overworld and its levels" {
    wgen-nodes -s 7 --count 8 | wgen-prune | wgen-connect >world.wgen
    wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-tiles --node 40 - >stranger.wgen
    refuses 2 '-o DIR' wgen-atlas world.wgen
    refuses 1 'must be an overworld' wgen-atlas -o site stranger.wgen
    refuses 1 'node 40 belongs to another' wgen-atlas -o site world.wgen stranger.wgen
    refuses 1 'one overworld' wgen-atlas -o site world.wgen world.wgen
    refuses 2 'reads no world' wgen-atlas --new -o site world.wgen
    [ ! -e site ]
}

two_worlds() {
    wgen-nodes -s 1 --count 8 | wgen-prune | wgen-connect >eight.wgen
    wgen-nodes -s 2 --count 6 | wgen-prune | wgen-connect >six.wgen
    for world in six eight; do
        wgen-tiles --node all --kit crypt $world.wgen >levels.wgen
        cat levels.wgen >>$world.wgen
    done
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
    echo mine | tee site/notes.txt site/levels/notes.txt >site/levels/7.js
    wgen-atlas "${small[@]}" -o site six.wgen
    [ "$(cat site/notes.txt site/levels/notes.txt site/levels/7.js | xargs)" = 'mine mine mine' ]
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

# Starts an atlas of six.wgen in site, and returns when it has stored some and waits for more input.
start_halfway() {
    mkfifo feed
    wgen-atlas "${small[@]}" -o site feed 3>&- &
    exec 4>feed
    cat six.wgen >&4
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
    refuses 1 'smaller --width' wgen-atlas --width 32768 -o site six.wgen
    [ "$(id -u)" -ne 0 ] || skip 'root may write anywhere'
    mkdir -m 555 closed
    refuses 1 'Permission denied' wgen-atlas -o closed six.wgen
    refuses 1 'Permission denied' wgen-batch --seeds 1 -o closed 'wgen-nodes -s {seed}'
}
