#!/usr/bin/env bats
# The library as one C file, in a host that does all that it can to change the bytes.
load ../common

ONE=$WGEN_BUILD/amalgamation

@test "it links from C++ with only libc and libm, and gives the golden sums despite fused sums" {
    clang -O1 -march=native -ffp-contract=fast -Wall -Werror -c "$ONE/wgen.c"
    nm -g --defined-only wgen.o | awk '{ print $3 }' >names
    run -1 grep -v '^wg\(en\)\?_' names
    clang -x c++ -Wall -Werror -I"$ONE" -c "$ROOT/test/doors/driver.c"
    clang driver.o wgen.o -lm -o driver
    localedef -i de_DE -f UTF-8 "$PWD/comma"
    NO_PNG=yes "$ROOT/test/doors/golden.sh" "$WGEN_BUILD" "env LOCPATH=$PWD LC_ALL=comma $PWD/driver"
}

@test "GCC accepts it with every extra, and with no threads" {
    gcc -fsyntax-only -Wall -Werror -DWG_WITH_{ZLIB,PNG,TIFF,DOT,TILED} "$ONE/wgen.c"
    gcc -fsyntax-only -Wall -Werror -std=c11 -DWGEN_NO_THREADS "$ONE/wgen.c"
}

@test "fast-math is an error" {
    for compiler in gcc clang; do
        run -1 "$compiler" -fsyntax-only -ffast-math "$ONE/wgen.c"
        [[ $output == *fast-math* ]]
    done
}
