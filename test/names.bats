#!/usr/bin/env bats
# Made-up names are neither rude nor the real world's, by the lists in the table of languages.

load common
load table

SHARE=$BATS_TEST_DIRNAME/../share

# Reads lines of HEAD TAIL, and prints each word that is real, or whose joint makes it rude.
unfit() {
    awk -F, 'NR == FNR {
            for (i = split($3, words, " "); i > 0; i--)
                if ($2 == "avoid") rude[words[i]]; else if ($2 == "real") real[words[i]]
            next
        }
        function judge(word, run) {
            if (word in real) print word
            for (run in rude)
                if (index(word, run) && !index(half[1], run) && !index(half[2], run)) print word
        }
        {
            split(tolower($0), half, " ")
            judge(half[1] half[2])
            if (substr(half[1], length(half[1])) == substr(half[2], 1, 1))
                judge(half[1] substr(half[2], 2))
        }' "$SHARE/languages/families.csv" -
}

# Each head with each ending of its style.
joints() {
    awk -F, '{ words[$1, $2] = words[$1, $2] " " $3 } $2 == "match" { matched[$1] } $2 == "head" { styles[$1] }
        END {
            for (style in styles) {
                realms = (style, "realm") in words ? words[style, "realm"] : words["*", "realm"]
                count = split(words[style, "tail"] (style in matched ? "" : realms), tails, " ")
                for (i = split(words[style, "head"], heads, " "); i > 0; i--)
                    for (j = 1; j <= count; j++) print heads[i], tails[j]
            }
        }' "$@"
}

@test "no two syllables of the places' names make a rude or a real word" {
    [ "$(printf '%s\n' 'Rush hithe' 'Sah ara' 'Reed pool' | unfit | xargs)" = "rushithe sahara" ]
    joints "$SHARE/names/places.csv" >pairs
    [ "$(wc -l <pairs)" -gt 10000 ]
    [ -z "$(unfit <pairs | tee /dev/stderr)" ]
}

@test "nor do those of the townsfolk's" {
    sed -n 's/^words first /town,head,/p; s/^words last /town,tail,/p' "$SHARE/kits/town.kit" | joints >pairs
    [ "$(wc -l <pairs)" -gt 100 ]
    [ -z "$(unfit <pairs | tee /dev/stderr)" ]
}

@test "a language makes no word that its table calls real" {
    wgen-nodes -s 1 | wgen-prune | wgen-connect >world
    wgen-realms world >realms
    name=$(column node name <realms | grep -m 1 -x "[A-Za-z]*")
    { cat "$SHARE/languages/families.csv" && echo "*,real,$name"; } >languages.csv
    grep -qw "$name" realms
    [ "$(wgen-realms --languages languages.csv world | grep -cw "$name")" -eq 0 ]
}
