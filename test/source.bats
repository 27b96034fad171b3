#!/usr/bin/env bats
# The rules of the source tree that wgen-internals(7) gives.
load common

symbols() {
    nm -A "$WGEN_BUILD/libwgen.a"
}

@test "includes run only downwards" {
    while read -r folder allowed; do
        echo "lib/$folder"
        grep -rhoE '^#include "[a-z]+/' "$ROOT/lib/$folder" | cut -d'"' -f2 | sort -u >used
        run -1 grep -vxE "($folder|$allowed)/" used
        echo "$folder" >>folders
    done <<'END'
api stage|check|draw|space|world|base
base base
check space|world|base
cli stage|world|base
draw space|world|base
exchange draw|kit|space|world|base
graph kit|space|world|base
kit space|world|base
level kit|space|world|base
planet kit|space|world|base
space world|base
stage graph|level|world|base
world base
END
    (cd "$ROOT/lib" && printf '%s\n' */ | tr -d /) | cmp - folders
}

@test "within lib/draw, includes make no circle of files or of folders" {
    (cd "$ROOT/lib" && grep -rE '^#include "draw/' draw) | sed 's/:#include "/ /; s/"$//' >pairs
    [ -s pairs ]
    sed -E 's/\.[ch]( |$)/\1/g' pairs | tsort >files
    sed -E 's,/[^/ ]*( |$),\1,g' pairs | tsort >folders
}

@test "only exactly specified functions come from libm" {
    inexact='a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma'
    symbols >all
    grep -q 'U _\?crc32' all
    run -1 grep -E " U _?($inexact)[fl]?\$" all
}

@test "every global name is defined once and starts with wg_, so that a game can link them all" {
    nm -g "$WGEN_BUILD/libwgen.a" | awk '$2 ~ /^[TDRB]$/ && $3 !~ /^__/ { print $3 }' | sort >names
    [ -s names ]
    [ -z "$(uniq -d names)" ]
    run -1 grep -v '^_\?wg\(en\)\?_' names
}

@test "only lib/cli prints, exits or keeps a mutable global" {
    cd "$ROOT/lib"
    run -1 grep -rnE '\b(f?printf|f?puts|perror|exit|abort|stderr|stdout|rand|malloc|calloc)\(' \
        --include='*.[ch]' --exclude-dir=cli --exclude=memory.c .
    run -1 grep -rnP '^\s*static (?!const|inline|_Atomic)(?!.*\bconst\b)[^(]*[=;]' --include='*.[ch]' .
}
