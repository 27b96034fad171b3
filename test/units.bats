#!/usr/bin/env bats
# Runs the programs of test/unit.
load common

@test "the C unit and property tests hold" {
    for source in "$ROOT"/test/unit/*.c; do
        name=$(basename "$source" .c)
        # Those that read Tiled's files are built only where expat and jansson are.
        if [[ $name != tiled* || -x $WGEN_BUILD/test/unit/$name ]]; then
            echo "$name"
            "$WGEN_BUILD/test/unit/$name"
        fi
    done
}
