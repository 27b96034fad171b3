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

@test "the tarball installs, and gives the README's pictures and the golden sums" {
    unpack_tarball
    make -s -C source -j "$(nproc)" install PREFIX=/opt/my\ wgen DESTDIR="$PWD/stage"
    prefix="$PWD/stage/opt/my wgen"
    [ -s "$prefix/share/man/man5/wgen-kit.5" ]
    [ -s "$prefix/share/wgen/kits/crypt.kit" ]
    bash -n "$prefix/share/bash-completion/completions/wgen-export"
    cp -R stage removed
    make -s -C source uninstall PREFIX=/opt/my\ wgen DESTDIR="$PWD/removed"
    [ -z "$(find removed -type f)" ]
    rm -rf source
    readme_pipelines >pipelines
    [ "$(wc -l <pipelines)" -ge 5 ]
    PATH="$prefix/bin:/usr/bin:/bin" bash -e -o pipefail pipelines >/dev/null
    [ -s planet.png ]
    PATH="$prefix/bin:/usr/bin:/bin" "$ROOT/test/golden.sh"
}

@test "a clone holds what the tarball holds" {
    [ -e "$ROOT/.git" ] || skip 'this tree is not a clone'
    git -C "$ROOT" diff --quiet HEAD || skip 'this tree has changes that are not committed'
    unpack_tarball
    git clone -q "$ROOT" clone
    diff -r -x '.git*' -x __pycache__ clone source
}
