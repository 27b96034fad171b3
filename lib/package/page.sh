#!/bin/sh
# Writes the C source of wg_atlas_page from the text files named.
set -eu
echo '#include "exchange/atlas.h"'
number=0
for file; do
    echo "static const char file${number}[] ="
    LC_ALL=C sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n"/' "$file"
    echo ';'
    number=$((number + 1))
done
echo 'const wg_source wg_atlas_page[] = {'
number=0
for file; do
    echo "{\"${file##*/}\", file$number, sizeof file$number - 1, true},"
    number=$((number + 1))
done
echo '{0}};'
