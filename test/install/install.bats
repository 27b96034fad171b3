#!/usr/bin/env bats
# From the tarball, and from a clone, to installed tools that need no source tree.
load ../common

# The README's indented commands that start with a tool, with the lines that continue them.
readme_pipelines() {
    awk '/^    wgen-/ || (more && /^     /) { print; more = /[|\\]$/; next } { more = 0 }' "$ROOT/README.md"
}

unpack_tarball() {
    make -s -C "$ROOT" dist BUILD="$PWD"
    tar -xzf wgen-*.tar.gz
    mv wgen-*/ source
}

# The first program of wgen(3), built with pkg-config and with CMake.
expect_example_to_build() {
    wgen-tiles -s 7 --size 48x24 | sed -n '/^layer tile/,/^layer/ { /^layer/!p; }' >wanted
    mkdir game && literal_block wgen.3 1 >game/main.c
    [ "$(wc -l <game/main.c)" -le 20 ]
    eval "cc game/main.c $(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs wgen) -o plain"
    LD_LIBRARY_PATH=$1/lib ./plain | cmp - wanted
    cat >game/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(wgen 2.0 REQUIRED)
add_executable(shared main.c)
target_link_libraries(shared wgen::wgen)
add_executable(static main.c)
target_link_libraries(static wgen::static)
END
    cmake -S game -B made -DCMAKE_PREFIX_PATH="$1" && cmake --build made
    made/shared | cmp - wanted
    made/static | cmp - wanted
}

@test "the tarball installs, and gives the README's pictures, the golden sums and a library" {
    unpack_tarball
    prefix="$PWD/opt/my wgen"
    make -s -C source -j "$(nproc)" install PREFIX="$prefix"
    [ -s "$prefix/share/man/man5/wgen-kit.5" ]
    [ -s "$prefix/share/wgen/kits/crypt.kit" ]
    bash -n "$prefix/share/bash-completion/completions/wgen-export"
    make -s -C source install DESTDIR="$PWD/removed"
    [ -x removed/usr/local/bin/wgen-tiles ]
    make -s -C source uninstall DESTDIR="$PWD/removed"
    [ -z "$(find removed ! -type d)" ]
    rm -rf source
    PATH="$prefix/bin:/usr/bin:/bin"
    readme_pipelines >pipelines
    [ "$(wc -l <pipelines)" -ge 5 ]
    bash -e -o pipefail pipelines >/dev/null
    [ -s planet.png ]
    "$ROOT/test/golden.sh"
    expect_example_to_build "$prefix"
}

@test "a clone holds what the tarball holds" {
    [ -e "$ROOT/.git" ] || skip 'this tree is not a clone'
    git -C "$ROOT" diff --quiet HEAD || skip 'this tree has changes that are not committed'
    unpack_tarball
    git clone -q "$ROOT" clone
    [ -s source/lib/package/page.inc ]
    diff -r -x '.git*' -x __pycache__ -x page.inc clone source
}
