#!/usr/bin/env bats
# wgen-batch. test/interop has its other engines.
load common

COUNTED='echo {seed} >>ran; wgen-nodes -s {seed} | wgen-prune'

@test "the manifest has each world's summary, in order of seed" {
    wgen-batch --seeds 8..11 -o out "$COUNTED"
    wgen-nodes -s 10 | wgen-prune | cmp - out/10.wgen
    wgen-nodes --seeds 8..11 | wgen-prune | wgen-info --json | jq -c . >wanted
    jq -c 'del(.history, .file, .bytes, .digest)' out/manifest.jsonl | cmp - wanted
}

@test "a second run redoes only what is missing or empty" {
    wgen-batch --seeds 1..4 -o out "$COUNTED"
    cp out/manifest.jsonl whole
    rm ran out/1.wgen
    : >out/3.wgen
    wgen-batch --seeds 1..4 -o out "$COUNTED"
    [ "$(sort ran | xargs)" = '1 3' ]
    cmp whole out/manifest.jsonl
}

@test "a user's own files are never replaced" {
    for name in pipeline.sh 1.wgen manifest.jsonl failed.txt .state/notes.tmp; do
        mkdir -p "$(dirname "own/$name")" && echo mine >"own/$name"
        refuses 1 "own/${name%/*} is in the way" wgen-batch --seeds 1..2 -o own "$COUNTED"
        [ "$(find own -type f -exec cat {} +)" = mine ]
        rm -r own
    done
    [ ! -e ran ]

    mkdir out && echo mine >out/3.wgen
    wgen-batch --seeds 1..2 -o out "$COUNTED"
    refuses 1 'out/3.wgen is in the way' wgen-batch --seeds 1..3 -o out "$COUNTED"
    echo edited >out/1.wgen
    run -1 wgen-batch --seeds 1..2 -o out "$COUNTED"
    grep -q '^1.out/1.wgen is in the way' out/failed.txt
    [ "$(cat out/1.wgen out/3.wgen | xargs)" = 'edited mine' ]
}

# changes FILE PIPELINE: a batch resumes, but not once the file has changed.
changes() {
    rm -rf out
    wgen-batch --seeds 1 -o out --extension txt "$2"
    wgen-batch --seeds 1..2 -o out --extension txt "$2"
    cp "$1" saved && echo >>"$1"
    refuses 1 "$1 has changed" wgen-batch --seeds 1..3 -o out --extension txt "$2"
    [ ! -e out/3.txt ]
    cp saved "$1"
    wgen-batch --seeds 1..3 -o out --extension txt "$2"
}

# shellcheck disable=SC2016 # for the pipeline's shell
@test "a batch never mixes what was made before and after a file changed, however it is named" {
    mkdir in
    cp "$ROOT/share/kits/crypt.kit" in/my.kit
    printf 'kit\nin/my.kit\n' >levels.txt
    wgen-nodes --seeds 1..3 --count 8 -o 'in/{seed}.w'
    changes in/my.kit 'wgen-nodes -s {seed} --count 8 | wgen-prune | wgen-connect |
        wgen-tiles --node 1 --levels levels.txt -'
    changes in/my.kit 'wgen-tiles -s {seed} --kit "$PWD/in/my.kit"'
    changes in/my.kit 'cd in && wgen-tiles -s {seed} --kit m*.kit | wgen-render --format ascii'
    changes in/1.w 'wgen-prune in/$((WGEN_SEED + 0)).w'
    changes in/1.w 'wgen-prune <in/{seed}.w'
    FOLDER=in changes in/2.w 'cat "${FOLDER}"/{seed}.w'
}

# shellcheck disable=SC2016 # for the pipeline's shell
@test "nor before and after a variable, the release or, during the run, a file changed" {
    pipeline='wgen-nodes -s {seed} --count $COUNT'
    COUNT=8 wgen-batch --seeds 1 -o out "$pipeline"
    COUNT=9 refuses 1 'COUNT has changed' wgen-batch --seeds 1..2 -o out "$pipeline"
    sed '1s/ .*/ 0.1/' out/.state/pipeline >mark && mv mark out/.state/pipeline
    COUNT=8 refuses 1 'another release' wgen-batch --seeds 1..2 -o out "$pipeline"

    wgen-nodes -s 1 >in.w
    refuses 1 'in.w has changed' wgen-batch -j 1 --seeds 1..2 -o midway \
        'wgen-prune in.w; [ {seed} = 2 ] || wgen-nodes -s 2 -o in.w'
    [ ! -e midway/manifest.jsonl ]
}

@test "a file that the pipeline makes for itself is no input, and a project may move" {
    mkdir here && cd here
    wgen-nodes -s 1 >in.w
    pipeline='wgen-nodes -s {seed} | dd of=step.w 2>/dev/null; cat in.w step.w | wgen-prune'
    wgen-batch -j 1 --seeds 1..2 -o out "$pipeline"
    cd .. && mv here there && cd there
    wgen-batch -j 1 --seeds 1..3 -o out "$pipeline"
    wgen-nodes -s 2 >in.w
    refuses 1 'in.w has changed' wgen-batch -j 1 --seeds 1..4 -o out "$pipeline"
    rm out/*.wgen
    wgen-batch -j 1 --seeds 1..4 -o out "$pipeline"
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
