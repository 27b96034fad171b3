load common
# wgen-tiles: levels that grow from sockets.

KITS="crypt cavern wilds shore village reef"

# One of wgen-info's statistics, summed over the worlds.
total() { wgen-info --json | jq -s "map(.$1) | add"; }
layout() { sed -n '/^layer tile/,/^end/p;/^piece /p' | cksum; }
# The most rows of a table, in any one world, that have the same value in a field.
most_alike() { awk -v t="$1" -v f="$2" '/^wgen /{delete n} $1==t && ++n[$f]>m{m=n[$f]} END{print m}'; }

@test "every kit keeps its promises and fills its boxes, in each travel mode and after wgen-coast" {
    for kit in $KITS; do
        for travel in walk wade swim; do
            wgen-tiles -b --seeds 1..12 --kit "$kit" --travel $travel |
                wgen-check -q --pass --require boxes=filled | wgen-coast | wgen-check -q
        done
    done
}

@test "small, narrow and large levels hold a boss zone" {
    for kit in $KITS; do
        wgen-tiles --seeds 1..10 --kit "$kit" --size 32 --boss | wgen-check -q --require boss
        wgen-tiles -b -s 1 --kit "$kit" --size 400x37 --boss | wgen-check -q
        wgen-tiles -b -s 1 --kit "$kit" --size 300 --boss | wgen-check -q
    done
}

@test "extreme options keep the promises" {
    for kit in $KITS; do
        for options in '--spacing 0 --box 6' '--structure-pieces 500 --density 100 --gap-chance 0' \
            '--gap-chance 100 --gap 1..12 --loops 100' '--density 0 --spacing 20' '--sea 50'; do
            # shellcheck disable=SC2086
            wgen-tiles -b --seeds 1..2 --kit "$kit" $options | wgen-check -q
        done
    done
}

@test "structure-pieces and density bound a structure" {
    [ "$(wgen-tiles --seeds 1..5 --structure-pieces 3 | most_alike piece 5)" -eq 3 ]
    [ "$(wgen-tiles --seeds 1..5 --density 0 | most_alike piece 5)" -eq 1 ]
}

@test "gap-chance and gap set the joints' gaps" {
    gaps() { wgen-tiles -s 1 "$@" | awk '$1=="joint" && ($7=="fit" || $7=="gap") {print $6}' | sort -u | xargs; }
    [ "$(gaps --gap-chance 0)" = 0 ]
    [ "$(gaps --size 200 --gap-chance 100 --gap 5..6)" = "5 6" ]
}

@test "loops adds short cuts, and smaller boxes add pieces" {
    [ "$(wgen-tiles --seeds 1..8 --loops 0 | total short_cuts)" -eq 0 ]
    [ "$(wgen-tiles --seeds 1..8 --loops 100 | total short_cuts)" -gt 8 ]
    [ "$(wgen-tiles --seeds 1..4 --box 10 | total pieces)" -gt "$(wgen-tiles --seeds 1..4 --box 40 | total pieces)" ]
}

@test "spacing is promised and kept" {
    wgen-tiles -s 1 --spacing 9 | wgen-check -q --require structure-spacing=9
    run -3 wgen-check --require structure-spacing=9 <(wgen-tiles -s 1 --spacing 3 | sed '/structure-spacing/d')
}

@test "the boss zone comes on demand or by chance" {
    [ "$(wgen-tiles --seeds 1..10 --boss --boss-chance 0 | total bosses)" -eq 10 ]
    [ "$(wgen-tiles --seeds 1..10 --boss-chance 0 | total bosses)" -eq 0 ]
}

@test "zones is met exactly, or refused" {
    wgen-tiles -s 1 --zones 4 | awk '$1=="piece" && $4~/^(tomb|prison|deeps)$/ {n++} END {exit n!=4}'
    refuses 1 'allow only 5 optional zones' wgen-tiles -s 1 --size 200 --zones 6
    refuses 1 'seed 1: only [0-9] of 5 optional zones have room' wgen-tiles -s 1 --size 30 --zones 5
}

@test "open sea stays open, and the shore's zones stand in it" {
    wgen-tiles -s 1 --kit shore >level
    grep -q '^box .* open$' level
    grep -Eq '^piece [0-9]+ [a-z-]+ (cemetery|shrine|beacon|stilts) ' level
    [ "$(wgen-tiles -s 1 --kit shore --sea 0 | grep -Ec '^piece [0-9]+ [a-z-]+ (cemetery|shrine) ')" -eq 0 ]
}

@test "the reef's polygons take free angles" {
    [ "$(wgen-tiles --seeds 1..4 --kit reef | awk '$1=="piece" {print $8 % 90}' | sort -u | wc -l)" -gt 20 ]
}

@test "binding fills the slots and never changes the layout" {
    wgen-tiles -s 3 --boss --bind boss=dragon,loot=hoard --difficulty 7 >dragon
    wgen-tiles -s 3 --boss --site lich-tomb >lich
    grep -Eq '^mark [0-9]+ [0-9]+ boss dragon [0-9]+ 7 ' dragon
    grep -Eq '^mark .* loot hoard ' dragon
    grep -Eq '^mark .* guard wight ' lich
    [ "$(layout <dragon)" = "$(layout <lich)" ]
    diff <(grep ^mark dragon | cut -d' ' -f2-4,6) <(grep ^mark lich | cut -d' ' -f2-4,6)
}

@test "a user's table of sites serves, as a spreadsheet saves it" {
    printf '\xef\xbb\xbfSite;Slot;What\r\n\r\nmoon;boss;"Space Hare"\r\n' >sites.csv
    wgen-tiles -s 1 --boss --sites sites.csv >level
    grep -q ' boss Space%20Hare ' level
    grep -q ' guard guard ' level
    refuses 1 "no site 'mars'" wgen-tiles -s 1 --sites sites.csv --site mars
    refuses 1 "no slot 'bos'" wgen-tiles -s 1 --bind bos=dragon
    refuses 2 'SLOT=WHAT' wgen-tiles -s 1 --bind dragon
}

@test "list describes every kit" {
    wgen-tiles --list >list
    for kit in $KITS; do grep -q "^$kit: [A-Z]" list; done
    [ "$(grep -c 'boss zones: ' list)" -eq 7 ]
    grep -q 'sites: .*dragon-lair' list
}

@test "each check fails on a level that breaks it" {
    wgen-tiles -s 1 --boss >level
    spoil() { awk "$2"' {print}' "${3:-level}" >broken && breaks "$1" broken; }
    # shellcheck disable=SC2016
    {
        spoil overlap '$1=="piece" && $2==2 {$14++}'
        spoil bounds '$1=="piece" && $2==2 {$10=500}'
        spoil structure-spacing '$2=="promise.structure-spacing" {$3=12}'
        spoil joints '$1=="joint" && $7=="fit" {$6=3}'
        spoil joints '$1=="joint" && $7=="fit" {next}'
        spoil counts '$1=="quota" {$3=9}'
        spoil groups '$1=="group" {$3=1}'
        spoil boxes '$1=="box" {$4="empty"}'
        spoil marks '$1=="mark" && $4=="start" {next}'
        spoil marks '$1=="mark" && $4=="boss" {$2=$3=0}'
        spoil marks '$1=="mark" && $4=="boss" {print}'
        spoil marks '$1=="mark" && $4=="boss" {$6=99}'
        spoil boss '$1=="group" {$4="plain"}'
        wgen-tiles -s 1 --kit reef >polygons
        spoil overlap '$1=="outline" && $2>1 {$3=$3%20; $4=$4%20}' polygons
        wgen-tiles -s 1 --kit shore >coastal
        spoil boxes '$1=="box" && $4=="open" {next}' coastal
    }
}

@test "water that pieces seal is filled, so that wgen-coast makes no pocket of it" {
    wgen-tiles --seeds 440..450 --kit shore --spacing 0 --travel wade | wgen-coast | wgen-check -q
}

@test "vast polygons with no room are given up on" {
    printf '%s\n' 'tile . void floor' 'tile # hull blocked' 'background void' \
        'piece slab min 2' 'polygon hull -250,-250 250,-250 250,250 -250,250' >vast.kit
    refuses 1 'room for only 1 of its min 2' wgen-tiles -s 1 --size 900 --kit vast.kit
}

@test "the check of groups misses no piece" {
    wgen-tiles -s 1 | sed '/^group room /d' >broken
    breaks groups broken
}

@test "no tree stands in a river" {
    wgen-tiles --seeds 1..40 --kit wilds --palette taiga |
        awk '$1 == "legend" {wet[$2] = $4 == "shallow" || $4 == "deep"; tree[$2] = $3 ~ /pine|tree/}
        /^(layer|table|end)/ {on = $2 == "tile"; above = here = ""; next}
        on {for (x = 2; x < length(here); x++) if (tree[substr(here, x, 1)]) {
                trees++
                bad += wet[substr(here, x - 1, 1)] && wet[substr(here, x + 1, 1)] &&
                    wet[substr(above, x, 1)] && wet[substr($0, x, 1)]
            }
            above = here; here = $0}
        END {exit bad || !trees}'
}

@test "a table of sites gives each difficulty its own foes, by weight and in numbers" {
    printf '%s\n' 'site,slot,what,difficulty,weight,count' 'den,monster,rat,..4,9,3..5' \
        'den,monster,cat,..4,1,' 'den,monster,ogre,5..,,' >sites.csv
    foes() {
        wgen-tiles --seeds 1..6 --sites sites.csv --difficulty "$1" | awk '$4 == "monster" {print $5, $8}'
    }
    [ "$(foes 9 | sort -u)" = 'ogre 1' ]
    foes 1 | awk '{n[$1]++; bad += $1 == "rat" && ($2 < 3 || $2 > 5)}
        END {exit bad || n["ogre"] || !n["cat"] || n["rat"] < 4 * n["cat"]}'
}
