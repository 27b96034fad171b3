#!/bin/sh
# usage: foreign.sh fetch SOURCES PACKAGE...
#        foreign.sh build SOURCES PREFIX PACKAGE
# Debian has no builds of these libraries for Windows or WebAssembly. `fetch` takes the system's own
# source packages. `build` has $CC compile one into PREFIX/PACKAGE, and fills PREFIX/include.
# shellcheck disable=SC2086 # CC and the options are lists of words
set -eu

fetch() {
    # shellcheck disable=SC1091 # the system's
    release=$(. /etc/os-release && echo "$VERSION_CODENAME")
    mkdir -p apt/lists/partial
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | grep " $release " | sort -u >apt/sources.list
    own="-qq -o Dir::Etc::SourceList=$PWD/apt/sources.list -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists=$PWD/apt/lists -o Dir::Cache=$PWD/apt -o APT::Sandbox::User=$(id -un)"
    apt-get $own update
    for package; do
        (cd apt && apt-get $own source "$package" >/dev/null)
        rm -rf "$package" && mv apt/"$package"-*/ "$package"
    done
    rm -rf apt
}

# Into the working folder.
compile() {
    $CC -Os -w -ffunction-sections -fdata-sections -I. -I"$prefix/include" -c "$@"
}

build_libpng() {
    cp "$from/png.h" "$from/pngconf.h" "$prefix/include"
    cp "$from/scripts/pnglibconf.h.prebuilt" "$prefix/include/pnglibconf.h"
    compile "$from"/png*.c && rm pngtest.o
}

build_expat() {
    cp "$from"/expat/lib/expat*.h "$prefix/include"
    : >expat_config.h
    compile -DXML_STATIC -DXML_NS -DXML_DTD -DXML_GE=1 -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234 \
        "$from"/expat/lib/xmlparse.c "$from"/expat/lib/xmlrole.c "$from"/expat/lib/xmltok.c
}

build_jansson() {
    cp "$from/src/jansson.h" "$prefix/include"
    sed 's/HAVE_LOCALECONV 0/HAVE_LOCALECONV 1/' "$from/android/jansson_config.h" \
        >"$prefix/include/jansson_config.h"
    : >jansson_private_config.h
    compile -DHAVE_STDINT_H -include locale.h "$from"/src/*.c
}

build_libzstd() {
    cp "$from"/lib/zstd*.h "$prefix/include"
    compile -DZSTD_DISABLE_ASM "$from"/lib/common/*.c "$from"/lib/decompress/*.c
}

build_tiff() {
    cmake -S "$from" -B cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
        -DCMAKE_C_COMPILER="${CC##* }" -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_FIND_ROOT_PATH="/usr/$($CC -dumpmachine)" -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY \
        -DCMAKE_CXX_COMPILER="${CC##* }" -DCMAKE_CXX_COMPILER_FORCED=ON \
        -Dcxx=OFF -Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF -Dtiff-docs=OFF >/dev/null
    cp "$from"/libtiff/tiff*.h cmake/libtiff/*.h "$prefix/include"
    rm "$prefix/include/tiffiop.h"
    for file in "$from"/libtiff/tif_*.c; do
        [ "${file##*/}" = tif_win32.c ] || compile "$file"
    done
}

# WASI has no tmpfile, which serves only complaints that no handler takes.
build_graphviz() {
    cp "$from"/lib/cdt/*.[ch] "$from"/lib/cgraph/*.[ch] .
    rm main*.c tester.c cmpnd.c malloc.h
    bison -Wnone -d -o grammar.c "$from/lib/cgraph/grammar.y"
    flex -i -o scan.c "$from/lib/cgraph/scan.l"
    sed -i 's/yy/aag/g' grammar.c grammar.h scan.c
    sed -i 's/__declspec(dll..port)/extern/; s/tmpfile()/NULL/' ./*.[ch]
    printf '#define %s\n' 'HAVE_STDINT_H 1' 'HAVE_INTTYPES_H 1' 'HAVE_INTPTR_T 1' 'HAVE_STRCASECMP 1' \
        'PACKAGE_VERSION ""' >config.h
    mkdir -p "$prefix/include/graphviz" && cp cgraph.h cdt.h "$prefix/include/graphviz"
    compile -DYY_NO_UNISTD_H ./*.c
}

action=$1
mkdir -p "$2"
sources=$(cd "$2" && pwd)
shift 2
if [ "$action" = fetch ]; then
    cd "$sources" && fetch "$@"
    exit
fi
mkdir -p "$1/include" "$1/licences"
prefix=$(cd "$1" && pwd)
from=$sources/$2
rm -rf "${prefix:?}/$2" && mkdir "$prefix/$2" && cd "$prefix/$2"
"build_${2%%[0-9]*}"
cp "$from/debian/copyright" "$prefix/licences/$2.txt"
