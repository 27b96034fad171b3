#!/usr/bin/env bats
# wgen-realms, its checks, its map and its exports.
# shellcheck disable=SC2016 # awk programs
load common
load table

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    wgen-nodes -s 7 | wgen-prune | wgen-connect >places.txt
    wgen-realms places.txt >flat.txt
    wgen-sphere -s 7 --size 64 | wgen-plates | wgen-climate | wgen-rivers |
        wgen-nodes --count 120 - | wgen-prune | wgen-connect >ground.bin
    wgen-realms -t ground.bin >planet.txt
    export PLACES=$PWD/places.txt FLAT=$PWD/flat.txt GROUND=$PWD/ground.bin PLANET=$PWD/planet.txt
}

rows() {
    grep "^$1 " "${2:--}"
}

@test "realms keep their promises on planes, planets and heightmaps" {
    wgen-check "$PLANET" | grep -E 'ok +history: [0-9]{3} events replay'
    wgen-nodes --seeds 1..12 --layout organic -b | wgen-prune | wgen-connect | wgen-realms |
        wgen-check -q --require realms,cultures,history
    wgen-sphere --seeds 1..4 --size 16 | wgen-nodes --count 60 - | wgen-prune | wgen-connect |
        wgen-realms | wgen-check -q --require realms
    wgen-crop --at 0,0 --span 6000 --size 65 "$GROUND" -q | wgen-export png16 -q -o land.png
    wgen-import heightmap --flat land.png | wgen-climate | wgen-rivers | wgen-nodes --count 20 - |
        wgen-prune | wgen-connect | wgen-realms | tee map.bin | wgen-check -q --require realms
    wgen-render --style political --width 300 map.bin -o map.png
    wgen-nodes -s 1 --envs 1x1 --count 1 | wgen-realms | wgen-check -q --require realms=1
}

@test "a shorter history is the start of a longer one" {
    for options in "" "--realms 6"; do
        # shellcheck disable=SC2086
        wgen-realms $options --years 900 "$PLACES" | each event '$c["year"] <= 333' >long
        # shellcheck disable=SC2086
        wgen-realms $options --years 333 "$PLACES" | rows event | cmp - long
        [ "$(wc -l <long)" -gt 20 ]
    done
}

@test "the numbers of realms and cultures are met exactly, in any year" {
    for years in 1 140 600; do
        for counts in "1 1" "7 9" "30 48"; do
            read -r realms cultures <<<"$counts"
            wgen-realms --years "$years" --realms "$realms" --cultures "$cultures" "$PLACES" >out
            wgen-check -q --require "realms=$realms,cultures=$cultures" out
            [ "$(column node culture <out | sort -u | wc -l)" -eq "$cultures" ]
        done
    done
    refuses 1 'lower --realms' wgen-realms --realms 48 "$PLACES"
    refuses 1 'lower --cultures' wgen-realms --cultures 49 "$PLACES"
}

@test "a second run, or more threads, changes nothing" {
    wgen-realms "$FLAT" | grep -v '^history' | sort | cmp - <(grep -v '^history' "$FLAT" | sort)
    cmp <(wgen-realms --years 50 "$FLAT" | rows node) <(wgen-realms --years 50 "$PLACES" | rows node)
    wgen-realms -t -j 3 "$GROUND" | cmp - "$PLANET"
}

@test "sizes and borders are like Earth's" {
    awk "BEGIN { exit !($(fact zipf_exponent "$PLANET") > 0.9 && $(fact zipf_exponent "$PLANET") < 1.55) }"
    awk "BEGIN { exit !($(fact log_area_deviation "$PLANET") > 1 && $(fact realms "$PLANET") >= 12) }"
}

@test "names are unique, and a ford shares its word with its neighbours" {
    for table in node realm fallen culture feature; do column "$table" name <"$PLANET"; done >names
    [ -z "$(sort -f names | uniq -di)" ]
    each word '$c["meaning"] == "ford" { print $c["culture"], $c["word"] }' <"$PLANET" >words
    each toponym '$c["meaning"] ~ /%20ford$/ { print $c["culture"], tolower($c["name"]) }' <"$PLANET" |
        awk 'NR == FNR { word[$1] = $2; next } { all++; shared += index($2, substr(word[$1], 1, 2)) > 0 }
            END { exit !(all >= 5 && shared == all) }' words -
}

@test "lairs are towns at first, and empty ruins with a story in the end" {
    [ -z "$(each node '($c["lair"] > 0) != ($c["people"] == 0) || $c["lair"] && $c["realm"]' <"$FLAT")" ]
    each node '$c["role"] == "boss" { print $c["id"] }' <"$FLAT" | sort >bosses
    each event '$c["kind"] == "ruin" { print $c["node"] }' <"$FLAT" | sort | cmp - bosses
    [ -z "$(wgen-realms --years 50 "$PLACES" | each node '$c["people"] == 0')" ]
}

@test "renaming a place changes only that word" {
    capital=$(column realm capital <"$FLAT" | head -1)
    name=$(each node "\$2 == $capital { print \$c[\"name\"] }" <"$FLAT")
    for new in Home "$name"; do
        echo "set node $capital name $new" >rename.edits
        wgen-edit -f rename.edits "$PLACES" | wgen-realms >out
        [ "$(each node "\$2 == $capital { print \$c[\"name\"] }" <out)" = "$new" ]
        for table in realm culture feature transfer frontier; do
            cmp <(rows $table out) <(rows $table "$FLAT")
        done
        cmp <(each node "\$2 != $capital" <out) <(each node "\$2 != $capital" <"$FLAT")
        cmp <(each event "\$c[\"node\"] != $capital" <out | grep -v "$new" | grep -vxFf "$FLAT") /dev/null
    done
}

@test "a waste cuts no cell off from its realm" {
    wgen-sphere -s 35 | wgen-plates | wgen-climate | wgen-rivers | wgen-nodes --count 200 - | wgen-prune |
        wgen-connect --locks 2 | wgen-realms | wgen-check -q
}

@test "a renamed realm has its new name in the sentences" {
    read -r id old < <(each realm '{ print $c["id"], $c["name"] }' <"$FLAT" | head -1)
    wgen-edit -e "set realm $id name Home" "$FLAT" | wgen-realms >out
    cmp <(rows event out) <(rows event "$FLAT" | sed "s/$old/Home/g")
}

@test "a user's names, people and columns are kept" {
    printf 'name,x,y,people,realm\nAsh,1,1,9000,North\nElm,9,2,40,North\nYew,4,8,700,South\n' >mine.csv
    wgen-import points mine.csv | wgen-connect | wgen-realms -q | wgen-realms -t >out
    [ "$(column node name <out | xargs)" = "Ash Elm Yew" ]
    [ "$(column node people <out | xargs)" = "9000 40 700" ]
    [ "$(column node given-realm <out | xargs)" = "North North South" ]
    wgen-realms --keep-names "$PLACES" | column node name | cmp - <(column node name <"$PLACES")
}

@test "a table of one's own gives the languages, and a faulty one is refused" {
    cp "$ROOT/test/fuzz/seeds/languages/small.csv" own.csv
    wgen-realms --languages own.csv "$PLACES" | tee out | wgen-check -q
    [ "$(column node name <out | grep -ci by)" -eq 48 ]
    sed 's/{c}an/{x}an/' own.csv >lacking.csv
    refuses 1 "lacking.csv: .* no part 'x'" wgen-realms --languages lacking.csv "$PLACES"
    sed 's/,c,k/,c,{root} k/' own.csv >endless.csv
    refuses 1 'nest too deep' wgen-realms --languages endless.csv "$PLACES"
    sed 's/k>ch/kch/' own.csv >shift.csv
    refuses 1 'shift.csv:13: ' wgen-realms --languages shift.csv "$PLACES"
}

@test "the checks find a place, capital or part out of its realm" {
    for world in "$FLAT" "$PLANET"; do
        edit node '$c["realm"] && !done++ { $c["realm"] = 0 }' <"$world" >spoilt
        breaks realms spoilt
        breaks history spoilt
        edit realm 'seen++ == 1 { $c["capital"] = last } { last = $c["capital"] }' <"$world" >spoilt
        breaks realms spoilt
        edit node '!done++ { $c["culture"] = $c["culture"] % 2 + 1 }' <"$world" >spoilt
        breaks cultures spoilt
    done
    edit link '$c["kind"] == "sea" { $c["kind"] = "local" }' <"$PLANET" >spoilt
    breaks realms spoilt
    grep -q 'neither land nor a sea link' verdict.out
}

@test "the check finds events that do not replay" {
    edit transfer '++seen == 40 { next }' <"$FLAT" >spoilt
    breaks history spoilt
    edit event '$c["kind"] == "founding" && seen++ == 2 { next }' <"$FLAT" >spoilt
    breaks history spoilt
    edit event '++seen == 30 { $c["year"] = 1 }' <"$FLAT" >spoilt
    breaks history spoilt
}

@test "new places drop the history, with a warning" {
    wgen-prune --max-degree 2 "$FLAT" 2>warning >out
    grep -q 'wgen-realms again' warning
    run -1 grep -E '^(table (event|realm)|set promise.history)' out
}

@test "a user's own table event outlasts other stages, and is not overwritten" {
    sed 's/^end$/table event day:u32\nevent 3\nend/' "$PLACES" >own
    wgen-prune -q --max-degree 2 own | grep -x 'event 3'
    refuses 1 'rename it' wgen-realms own
}

@test "a crop keeps its realms, and leaves the annals behind" {
    wgen-crop -q --node 20 --span 2000 --size 33 -t "$PLANET" >crop
    run -1 grep -E '^table (event|spine)' crop
    wgen-render --style political --width 200 crop -o crop.png
}

@test "the political map names realms and features along their shapes" {
    for world in "$FLAT" "$PLANET"; do
        wgen-render --style political --width 1400 "$world" -o map.svg
        greatest=$(each realm '{ print $c["places"], $c["name"] }' <"$world" | sort -n | tail -1 | cut -d' ' -f2)
        grep -q ">$greatest</text" map.svg
        grep -q '<textPath' map.svg
        grep -A1 'class="borders"' map.svg | grep -q stroke-dasharray
    done
    for view in "--projection globe" "--projection equal-area" --bare "--window 90x90 --corner 100,50"; do
        # shellcheck disable=SC2086
        wgen-render --style political --width 300 $view "$PLANET" -o map.png
    done
    wgen-render --style political --width 9000 --window 200x200 --corner 4000,4000 "$FLAT" -o map.png
    refuses 1 'run wgen-realms first' wgen-render --style political "$PLACES" -o map.png
}

@test "a small political map names its great realms, and shows only places that it names" {
    wgen-render --style political --width 500 --guide "$PLANET" -o map.png
    spots() { grep "\"table\":\"$1\".*\"as\":\"$2\"" map.json | cut -d: -f3 | cut -d, -f1 | sort; }
    [ "$(spots node sign)" = "$(spots node name)" ]
    [ "$(spots node sign | wc -l)" -gt 5 ]
    greatest=$(column realm area <"$PLANET" | awk '{ print $1, NR - 1 }' | sort -n | tail -1 | cut -d' ' -f2)
    spots realm name | grep -x "$greatest"
}

@test "every link of the gazetteer leads somewhere, and users' text stays text" {
    wgen-export "$PLANET" -o world.md
    grep -o '](#[a-z]*-[0-9]*)' world.md | tr -d '](#)' | sort -u >wanted
    grep -o '<a id="[^"]*"' world.md | cut -d'"' -f2 | sort >anchors
    [ "$(wc -l <wanted)" -gt 150 ]
    [ -z "$(comm -23 wanted anchors; uniq -d anchors)" ]
    capital=$(column realm capital <"$FLAT" | head -1)
    old=$(each node "\$2 == $capital { print \$c[\"name\"] }" <"$FLAT")
    edit node "\$2 == $capital { \$c[\"name\"] = \"<b>*X*[y]\" }" <"$FLAT" | wgen-export markdown >odd.md
    grep -qF '[\<b\>\*X\*\[y\]](#place-' odd.md
    run -1 grep -w -e '<b>' -e "$old" odd.md
}

@test "the gazetteer tells how each realm began and ended, and who was greatest in each century" {
    wgen-export markdown "$PLANET" | sed -E 's/\]\(#[a-z0-9-]*\)|\[//g' >world.md
    each fallen '{ print $c["id"], $c["founded"], $c["ended"] }' <"$PLANET" >gone
    [ -s gone ]
    while read -r id founded ended; do
        sed -n "/id=\"realm-$id\"/,/^#/p" world.md | grep '^- ' >story
        head -1 story | grep -qF "**$founded**"
        tail -1 story | grep -qF "**$ended**"
    done <gone
    wgen-realms -t --years 299 "$GROUND" >then.txt
    most=$(column realm places <then.txt | sort -n | tail -1)
    grep -A2 '^### From the year 300' world.md | grep "of $(rows realm then.txt | wc -l) realms are [^(]*($most places)"
}

@test "GeoJSON has a shape for each realm, and a line for each name" {
    wgen-export geojson --only realm "$PLANET" >realms.geojson
    [ "$(grep -c '"MultiPolygon","coordinates":\[\[\[\[' realms.geojson)" -eq "$(rows realm "$PLANET" | wc -l)" ]
    wgen-export geojson --only name "$PLANET" | grep -q '"kind":"ocean"'
}

@test "a settled place's level is a town of its people" {
    read -r id people < <(each node '{ print $c["id"], $c["people"] }' <"$FLAT" | sort -nk2 | tail -8 | head -1)
    wgen-tiles --node "$id" -t "$FLAT" >town
    grep -qx "set people $people" town
}
