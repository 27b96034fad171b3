#!/usr/bin/env bats
load common

COUNTED='echo {seed} >>ran; wgen-nodes -s {seed} | wgen-prune'

@test "the manifest has each world's summary, in order of seed" {
    wgen-batch --seeds 8..11 -o out "$COUNTED"
    wgen-nodes -s 10 | wgen-prune | cmp - out/10.wgen
    wgen-nodes --seeds 8..11 | wgen-prune | wgen-info --json | jq -c . >wanted
    jq -c 'del(.history, .file, .bytes, .digest)' out/manifest.jsonl | cmp - wanted
}

@test "a second run redoes only what is missing or damaged" {
    wgen-batch --seeds 1..4 -o out "$COUNTED"
    cp out/manifest.jsonl whole
    rm ran out/1.wgen
    sed 's/local/LOCAL/' out/3.wgen >edited && mv edited out/3.wgen
    wgen-batch --seeds 1..4 -o out "$COUNTED"
    [ "$(sort ran | xargs)" = '1 3' ]
    cmp whole out/manifest.jsonl
}

@test "a killed batch resumes, and trusts no partial work" {
    # shellcheck disable=SC2016 # for the pipeline's shell
    pipeline='echo {seed} >>ran; if [ {seed} = 3 ] && mkdir once; then
        wgen-nodes -s 99; kill -9 $PPID; exit; fi; wgen-nodes -s {seed}'
    run -137 wgen-batch -j 1 --seeds 1..4 -o out "$pipeline"
    wgen-batch -j 1 --seeds 1..4 -o out "$pipeline"
    [ "$(xargs <ran)" = '1 2 3 3 4' ]
    wgen-nodes -s 3 | cmp - out/3.wgen
}

@test "a changed pipeline, or a changed file in it, is refused" {
    cp "$ROOT/share/kits/crypt.kit" "my é.kit"
    wgen-batch --seeds 1..2 -o out 'wgen-tiles -s {seed} --kit "my é.kit"'
    refuses 1 'pipeline has changed' wgen-batch --seeds 1..2 -o out 'wgen-tiles -s {seed}'
    echo '# edited' >>"my é.kit"
    refuses 1 'my é.kit has changed' wgen-batch --seeds 1..3 -o out 'wgen-tiles -s {seed} --kit "my é.kit"'
}

@test "a failure anywhere in the pipeline counts, and its cause is listed" {
    run -1 wgen-batch --seeds 1 -o out --extension gz \
        'wgen-nodes -s {seed} | wgen-check -q --pass --require connected | gzip'
    grep -q '^1.BROKEN connected' out/failed.txt
}

@test "failed seeds are listed while the rest go on" {
    run -1 wgen-batch --seeds 1..4 -o out \
        'case {seed} in 2) echo no luck >&2; exit 5 ;; 3) echo wgen 1 ;; *) wgen-nodes -s {seed} ;; esac'
    grep -q '^2.no luck$' out/failed.txt
    grep -q '^3.*cut off' out/failed.txt
    [ "$(jq -r .seed out/manifest.jsonl | xargs)" = '1 4' ]
    [ ! -e out/3.wgen ]
}

@test "pictures are kept under their own extension, in a folder of any name" {
    # shellcheck disable=SC2016 # it must stay text
    folder='my "maps" $(touch hit)'
    wgen-batch --seeds 1..2 -o "$folder" --extension ppm \
        'wgen-nodes -s {seed} | wgen-render --format ppm --width 64'
    [ "$(jq -r .file "$folder/manifest.jsonl" | xargs)" = '1.ppm 2.ppm' ]
    [ ! -e hit ]
    refuses 2 'never uses its seed' wgen-batch --seeds 1..2 -o out wgen-nodes
}
