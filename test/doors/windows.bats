#!/usr/bin/env bats
# The Windows zip, under Wine.
load ../common

setup_file() {
    export WINEPREFIX=$BATS_FILE_TMPDIR/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    export ZIP=$BATS_FILE_TMPDIR/wgen
    cd "$BATS_FILE_TMPDIR" || return
    unzip -q "$WGEN_BUILD"/wgen-*-windows.zip && mv wgen-*-windows wgen
    mkdir bin "$WINEPREFIX"
    for tool in wgen/*.exe; do
        name=$(basename "$tool" .exe)
        printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$PWD/$tool" >"bin/$name"
    done
    chmod +x bin/*
    { wineserver -p && wineboot -i; } >/dev/null 2>&1 3>&-
}

teardown_file() {
    wineserver -k
}

windows() {
    PATH=$BATS_FILE_TMPDIR/bin:$PATH "$@"
}

@test "the tools give the golden sums" {
    windows "$ROOT/test/golden.sh"
}

@test "the tools and the DLL need nothing but Windows" {
    x86_64-w64-mingw32-objdump -p "$ZIP"/*.exe "$ZIP/wgen.dll" | awk '/DLL Name/ { print tolower($3) }' | sort -u >needed
    grep -qx kernel32.dll needed
    run -1 grep -vxE '(kernel32|msvcrt|advapi32)\.dll' needed
}

@test "the DLL gives the tools' bytes" {
    x86_64-w64-mingw32-gcc -I"$ZIP" "$ROOT/test/doors/driver.c" "$ZIP/wgen.lib" -o "$ZIP/driver.exe"
    wine "$ZIP/driver.exe" sphere binary seed 7 size 128 >got
    wgen-sphere -s 7 --size 128 | cmp - got
}

@test "-o replaces a file, and names may have backslashes, drives and any letters" {
    mkdir Ωmega
    echo old >'Ωmega/世界.wgen'
    cp "$ROOT/share/kits/cavern.kit" Ωmega/é.kit
    here=Z:${PWD//\//\\}
    windows wgen-tiles -s Zoë --kit "$here\\Ωmega\\é.kit" -b -o 'Ωmega\世界.wgen'
    wgen-tiles -s Zoë --kit Ωmega/é.kit -b | cmp - Ωmega/世界.wgen
    windows wgen-export tiled 'Ωmega\世界.wgen' -o "$here\\Ωmega\\map.tmj"
    windows wgen-import tiled "$here\\Ωmega\\map.tmj" | wgen-render --format ascii >back
    wgen-render --format ascii Ωmega/世界.wgen | cmp - back
    [ -z "$(find . -name '*.tmp')" ]
    windows wgen-tiles -s 7 -b -o NUL
}

@test "wildcards in operands are expanded, as cmd.exe does not" {
    mkdir -p maps/folder.wgen
    wgen-nodes --seeds 8..11 -b -o 'maps/{seed}.wgen'
    windows wgen-cat -b 'maps\*.wgen' >got
    wgen-cat -b maps/{10,11,8,9}.wgen | cmp - got
    run -1 windows wgen-cat 'maps/*.none'
    [[ $output == *'no file matches'* ]]
}

@test "a failure leaves a file as it was, and a closed pipe is quiet" {
    echo old >kept
    run -1 windows wgen-prune -o kept "$ROOT/README.md"
    [ "$(cat kept)" = old ]
    windows wgen-sphere -s 7 --size 256 2>said | head -c 10 >/dev/null
    [ ! -s said ]
}

@test "other programs' files are read" {
    wgen-sphere -s 7 --size 16 >planet
    wgen-export geotiff planet -o planet.tif
    wgen-plan -s 7 | wgen-export dot >plan.dot
    wgen-import heightmap planet.tif | cmp - <(windows wgen-import heightmap planet.tif)
    wgen-import dot plan.dot | cmp - <(windows wgen-import dot plan.dot)
}
