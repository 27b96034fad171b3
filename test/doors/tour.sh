#!/bin/sh
# What each binding's tour prints, from the tools. KIT names a kit's file, mine.kit.
set -eu
wgen-sphere -s 7 --size 24 --land 40.5 | wgen-climate | wgen-rivers | wgen-nodes --count 9 - |
    wgen-prune | wgen-connect -t >world.wgen
wgen-info --hash world.wgen
wgen-info --history world.wgen
awk '$1 == "node" && $2 == 3 { printf "%.3f %s\n", $3, $8 }' world.wgen | sed 's/%20/ /g'
wgen-export raw --layer height world.wgen 2>/dev/null | od -An -tf4 -j400 -N4 | awk '{ printf "%.1f\n", $1 }'
wgen-tiles --node all world.wgen | wgen-info --hash | tail -n 1
wgen-tiles -s 'Zoë 7' --kit "$KIT" --size 48x32 | wgen-info --hash
wgen-plan -s 7 | wgen-tiles - | wgen-render --width 200 --format rgba | tail -c +17 | od -An -v -tu1 |
    awk '{ for (i = 1; i <= NF; i++) sum += $i } END { print sum }'
wgen-nodes -s 7 | wgen-export json --y-up | wc -c
echo "usage: 'size' takes a whole number from 1 to 4096, not '0'"
echo flat
