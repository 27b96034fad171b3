#!/usr/bin/env bats
load ../common

NAME='</script><b>"a'\''</b><img/src=x/onerror=hit=1>'

# Gives node 0 that name, builds the atlas, and walks it from disk in Chromium.
walk() {
    wgen-cat -t | awk -v name="$NAME" '
        $1 == "table" && $2 == "node" { for (i = 3; i <= NF; i++) if ($i == "name:str") column = i - 1 }
        $1 == "node" && $2 == 0 { $column = name } { print }' >world.wgen
    wgen-atlas -o site --width 1200 --level-width 500 world.wgen
    cp "$BATS_TEST_DIRNAME/atlas-walk.js" site
    echo '<script src="atlas-walk.js"></script>' >>site/index.html
    flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$PWD/profile" '--window-size=1400,900')
    [ "$(id -u)" -ne 0 ] || flags+=(--no-sandbox)
    timeout 100 chromium "${flags[@]}" --virtual-time-budget=60000 --dump-dom "file://$PWD/site/index.html" \
        2>/dev/null >page.html 3>&-
    encoded=$(sed -n 's/.*SEEN \(.*\) END.*/\1/p' page.html)
    printf %b "${encoded//%/\\x}" | tee seen.json

    wgen-tiles --node 0 world.wgen | wgen-coast | wgen-export json >level.json
    jq -e --arg name "$NAME" --slurpfile level level.json '
        .places == 10 and .zoom == 1.5 and .pan == 60 and .back == "#0" and .injected == 0 and
        .title == $name and (.names | index($name)) and
        .exits == [$level[0].tables.exit[].to] and .marks == ($level[0].tables.mark  | length)' seen.json
    [ "$(sh -c "$(jq -r .command seen.json)" | wgen-info --hash)" = \
        "$(wgen-tiles --node 0 world.wgen | wgen-coast | wgen-info --hash)" ]
}

@test "Chromium walks the atlas of a flat world, whose names stay text" {
    wgen-nodes -s '<b>seed</b>' --count 10 | wgen-prune | wgen-connect | walk
}

@test "Chromium walks the atlas of a planet" {
    wgen-sphere -s 7 --size 64 | wgen-nodes --count 10 - | wgen-prune | wgen-connect | walk
}
