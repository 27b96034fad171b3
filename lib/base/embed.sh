#!/bin/sh
# Writes the C source of wg_shared_files from the files named, each share/FOLDER/NAME.EXTENSION.
set -eu
echo '#include "base/source.h"'
number=0
for file; do
    echo "static const unsigned char file${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    number=$((number + 1))
done
echo 'const wg_shared_file wg_shared_files[] = {'
number=0
for file; do
    folder=${file#share/} name=${file##*/}
    echo "{\"${folder%/*}\", {\"${name%.*}\", (const char *)file$number, sizeof file$number - 1, true}},"
    number=$((number + 1))
done
echo '{0}};'
