#!/usr/bin/env bats
# From the tarball, and from a clone, to installed tools that need no source tree.
load ../common

# The README's indented commands that start with a tool, with the lines that continue them.
readme_pipelines() {
    awk '/^    wgen-/ || (more && /^     /) { print; more = /[|\\]$/; next } { more = 0 }' "$ROOT/README.md"
}

installs_and_runs() {
    make -s -C source -j "$(nproc)" CFLAGS=-O1 install PREFIX=/opt/my\ wgen DESTDIR="$PWD/stage" "$@"
    prefix="$PWD/stage/opt/my wgen"
    [ -s "$prefix/share/man/man5/wgen-kit.5" ]
    [ -s "$prefix/share/wgen/kits/crypt.kit" ]
    bash -n "$prefix/share/bash-completion/completions/wgen-export"
    cp -R stage removed
    make -s -C source uninstall PREFIX=/opt/my\ wgen DESTDIR="$PWD/removed" "$@"
    [ -z "$(find removed -type f)" ]
    rm -rf source
    readme_pipelines >pipelines
    [ "$(wc -l <pipelines)" -ge 5 ]
    PATH="$prefix/bin:/usr/bin:/bin" bash -e -o pipefail pipelines >/dev/null
    [ -s planet.png ]
}

@test "the tarball installs, even without expat and jansson" {
    make -s -C "$ROOT" dist BUILD="$PWD"
    tar -xzf wgen-*.tar.gz
    mv wgen-*/ source
    installs_and_runs TILED=no
}

@test "a clone installs" {
    [ -e "$ROOT/.git" ] || skip 'this tree is not a clone'
    git clone -q "$ROOT" source
    installs_and_runs
}
