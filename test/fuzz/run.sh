#!/usr/bin/env bash
# usage: run.sh FUZZER [LIBFUZZER-FLAG...]
# Fuzzes from the target's seeds, keeping the corpus, the log and any finding beside the fuzzer.
set -euo pipefail
fuzzer=$1
shift
mkdir -p "$fuzzer.corpus"
if "$fuzzer" -timeout=60 -entropic=0 -artifact_prefix="$fuzzer-" "$@" "$fuzzer.corpus" \
    "$(dirname "$0")/seeds/${fuzzer##*/}" >"$fuzzer.log" 2>&1; then
    echo "${fuzzer##*/}: $(grep '^Done' "$fuzzer.log")"
else
    tail -n 60 "$fuzzer.log"
    exit 1
fi
