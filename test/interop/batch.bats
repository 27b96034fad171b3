#!/usr/bin/env bats
load ../common

# shellcheck disable=SC2016 # it must stay text
FOLDER='the "{}" $(touch hit) batch'
PIPELINE="test {seed} != 5 && wgen-nodes -s {seed} --envs 'a:9,b:9' | wgen-prune | wgen-connect"

same_as_local() {
    run -1 wgen-batch --seeds 1..12 -o local "$PIPELINE"
    [ "$(wc -l <local/manifest.jsonl)" -eq 11 ]
    cmp local/manifest.jsonl "$FOLDER/manifest.jsonl"
    cmp local/failed.txt "$FOLDER/failed.txt"
    [ -z "$(find . -name hit)" ]
}

@test "GNU parallel gives the local manifest" {
    run -1 wgen-batch --engine parallel --chunk 5 --seeds 1..12 -o "$FOLDER" "$PIPELINE"
    same_as_local
}

# shellcheck disable=SC2016 # for other shells
@test "GNU parallel's jobs run from a login in another folder, with another environment" {
    mkdir home
    printf '%s\n' '#!/bin/sh' 'while [ "$1" != other ]; do shift; done; shift' \
        '[ "$1" != -- ] || shift' 'cd "$HOME" || exit' \
        'exec env -i HOME="$HOME" SHELL=/bin/sh PATH=/usr/bin:/bin sh -c "$*"' >login
    chmod +x login
    COUNT=9 HOME=$PWD/home PARALLEL="--ssh $PWD/login -S 1/other" wgen-batch --engine parallel \
        --seeds 1..2 -o "$FOLDER" 'wgen-nodes -s {seed} --count "${COUNT:-20}"'
    wgen-nodes -s 2 --count 9 | cmp - "$FOLDER/2.wgen"
}

@test "a Slurm job array gives the local manifest" {
    [ "$(id -u)" -eq 0 ] || skip 'a private Slurm needs root'
    run -1 unshare -n -u bash "$BATS_TEST_DIRNAME/with-slurm.sh" \
        wgen-batch --engine slurm --chunk 5 --seeds 1..12 -o "$FOLDER" "$PIPELINE" 3>&-
    echo "$output"
    [ -e "$FOLDER/.state/slurm-2.out" ]
    same_as_local
}
