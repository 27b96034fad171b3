#!/usr/bin/env bats
# The rules of the source tree that wgen-internals(7) gives.
load common

symbols() {
    nm -A "$WGEN_BUILD/inner.a"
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
edit graph|level|check|kit|space|world|base
exchange draw|kit|space|world|base
graph kit|space|world|base
kit space|world|base
level kit|space|world|base
planet kit|space|world|base
space world|base
stage edit|graph|level|world|base
world base
END
    (cd "$ROOT/lib" && printf '%s\n' */ | tr -d / | grep -vxE 'bindings|package') | cmp - folders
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
    nm -g "$WGEN_BUILD/inner.a" | awk '$2 ~ /^[TDRB]$/ && $3 !~ /^__/ { print $3 }' | sort >names
    [ -s names ]
    [ -z "$(uniq -d names)" ]
    run -1 grep -v '^_\?wg\(en\)\?_' names
}

@test "the public libraries export fewer than 50 names, all in wgen.h" {
    grep -oE '\bwgen_[a-z_]+\(' "$ROOT/lib/wgen.h" | tr -d '(' | grep -vx wgen_sink | sort >declared
    [ "$(wc -l <declared)" -lt 50 ]
    nm -g --defined-only "$WGEN_BUILD/libwgen.a" | awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort | diff - declared
    nm -D --defined-only "$WGEN_BUILD/libwgen.so" | awk '$3 !~ /^_/ { print $3 }' | sort | diff - declared
}

# The library's objects below lib/cli.
guest_objects() {
    tr ' ' '\n' <"$WGEN_BUILD/gen/objects.list" | sed -n 's|.*/\(lib/.*\.o\)$|\1|p' | grep -v '^lib/cli/'
}

@test "below lib/cli, only a few files call libc for more than strings and sums" {
    cd "$WGEN_BUILD"
    guest_objects | xargs nm -uA | sed -E 's/\.o: +[Uw] (__)?/ /; s/(_chk|64)$//' >"$BATS_TEST_TMPDIR/calls"
    grep -q '^lib/base/memory calloc$' "$BATS_TEST_TMPDIR/calls"
    harmless='wg(en)?_.*|_.*|(a|t|ub)san_.*|(start|stop)___sancov.*|sanitizer.*|cpu_.*|stack_chk_fail|[a-z]+[dt]i[23]'
    harmless+='|mem(cpy|move|set|cmp|chr)|bcmp|st[rp](n?cmp|n?cpy|n?len|r?chr|c?spn|pbrk|str)|l?l?abs'
    harmless+='|(sqrt|floor|ceil|l?l?rint|l?l?round|trunc|fabs|fmod|fmin|fmax|copysign|frexp|ldexp|nextafter)f?'
    harmless+='|fe[gs]etenv|c?crc32.*|adler32.*|(in|de)flate.*|zError'
    theirs='(png_|XML_|json_|TIFF|ZSTD_|ag|Ag).*|(_?set|long)jmp'
    run -1 grep -vE -f - "$BATS_TEST_TMPDIR/calls" <<END
 ($harmless)\$
^lib/base/memory (calloc|realloc|free)\$
^lib/base/format v?snprintf\$
^lib/base/number strtof\$
^lib/base/load (f(read|error|close|seek|tell)|(un)?getc|rewind|strerror|errno_location)\$
^lib/base/system/
^lib/exchange/tiled/read/(fields|kit) qsort\$
^lib/(exchange|draw/png)/.* ($theirs)\$
END
}

@test "below lib/cli, nothing keeps a mutable global" {
    cd "$WGEN_BUILD"
    nm -u lib/base/memory.o | grep -q san_ && skip 'a sanitizer adds its own'
    guest_objects | xargs objdump -t | sed 's/ \.hidden / /' | awk '/file format/ { file = $1 } / O / { print file, $(NF - 2), $NF }' \
        >"$BATS_TEST_TMPDIR/objects"
    grep -q ' wg_stages$' "$BATS_TEST_TMPDIR/objects"
    # The exception is the lock on cgraph's own globals.
    run -1 grep -vE ' \.(rodata|data\.rel\.ro)[^ ]* |/dot_read.o: .bss at_work$' "$BATS_TEST_TMPDIR/objects"
}

@test "a build that fuses multiply-adds finds that out" {
    echo '#include "base/arithmetic.c"
          int main(void) { return wg_fuses_products(); }' >fused.c
    cc -O2 -march=native -dM -E - </dev/null >macros || skip 'needs -march=native'
    grep -q __FP_FAST_FMAF macros || skip 'needs a processor that can fuse them'
    cc -O2 -march=native -ffp-contract=off -I"$ROOT/lib" fused.c -lm
    ./a.out
    cc -O2 -march=native -ffp-contract=fast -I"$ROOT/lib" fused.c -lm
    run -1 ./a.out
}
