#!/usr/bin/env bats
# wgen-connect's start, lairs, locks and names.
# shellcheck disable=SC2016 # the single quotes hold awk
load common
load table

pruned() {
    wgen-nodes "$@" | wgen-prune
}

# Points at x = 0, 10, 20 and so on, with the rest of each row as given.
line_of() {
    local x=0 row
    {
        echo "x,y,$1"
        for row in "${@:2}"; do echo "$((x += 10)),0,$row"; done
    } >points.csv
    wgen-import points points.csv | wgen-nodes - | wgen-prune
}

@test "the journey's promises hold over seeds and options" {
    pruned --seeds 1..60 | wgen-connect --locks 4 | wgen-check -q
    pruned --seeds 1..20 --layout organic --envs 3x3 --count 150 |
        wgen-connect --lairs 3 --locks 14 --lair-size 1..8 --gates all -q | wgen-check -q
    wgen-nodes --seeds 1..20 --nearest 0 | wgen-connect --lairs 9 --difficulty 5..6 -q |
        wgen-check -q
}

@test "one, two and three nodes have a journey" {
    for count in 1 2 3; do
        pruned --seeds 1..10 --count $count --envs 1x1 | wgen-connect --lair-size 1..2 |
            wgen-check -q --require journey,lairs,locks,names
    done
}

@test "nearly every default environment has room for its lair" {
    [ "$(pruned --seeds 1..50 | wgen-connect | column node role | grep -c boss)" -ge 198 ]
}

@test "on a line the lair is the far end, and the boss the last node" {
    line_of env a a a a a a a a | wgen-connect --start 0 --difficulty 10..100 >world
    [ "$(column node role <world | xargs)" = "start field field field field lair lair boss" ]
    [ "$(column node depth <world | xargs)" = "0 1 2 3 4 5 6 7" ]
    [ "$(column node difficulty <world | xargs)" = "10 20 30 40 50 70 80 100" ]
}

@test "--start takes an id, an environment or a name" {
    pruned -s 1 | wgen-connect >world
    start() { wgen-connect --start "$1" world | each node '$c["role"] == "start" { print $c["'"$2"'"] }'; }
    [ "$(start 17 id)" = 17 ]
    [ "$(start swamp env)" = swamp ]
    name=$(column node name <world | grep -v % | tail -1)
    [ "$(start "$name" name)" = "$name" ]
    refuses 1 'no node or environment' wgen-connect --start atlantis world
}

@test "--lairs and --lair-size set how many and how large" {
    pruned -s 2 --count 400 >world
    [ "$(wgen-connect --lairs 0 world | column node lair | sort -u)" = 0 ]
    wgen-connect --lairs 3 --lair-size 4..4 world | column node lair | grep -vx 0 | sort | uniq -c >sizes
    [ "$(wc -l <sizes)" -eq 12 ]
    [ "$(awk '{ print $1 }' sizes | sort -u)" = 4 ]
    wgen-connect --lairs 90 world 2>warning >/dev/null
    grep -q 'no room for 90 lairs' warning
}

@test "--locks places that many, or says how many can be" {
    pruned -s 3 >world
    [ "$(wgen-connect world | column link lock | sort -u)" = 0 ]
    wgen-connect --locks 5 world >locked
    [ "$(column link lock <locked | sort -nu | xargs)" = "0 1 2 3 4 5" ]
    [ "$(column node key <locked | grep -vx 0 | sort -n | xargs)" = "1 2 3 4 5" ]
    refuses 1 'seed 3.*more than the 3 areas' wgen-connect --lairs 0 --locks 4 world
}

@test "a key lies at most two hops deeper than its lock" {
    for seed in {1..20}; do
        pruned -s "$seed" --count 200 | wgen-connect --lairs 0 --locks 1 >world
        key=$(each node '$c["key"] { print $c["depth"] }' <world)
        door=$(each link '$c["lock"] { print $2; print $3 }' <world | xargs)
        depths=$(each node 'index(" '"$door"' ", " " $2 " ") { print $c["depth"] }' <world)
        # The lock's shallowest link ends one hop deeper than it starts.
        [ "$key" -le $(($(sort -n <<<"$depths" | head -n 1) + 1 + 2)) ]
    done
}

@test "running twice is the same as once" {
    pruned -s 4 | wgen-connect --locks 3 >once
    wgen-connect --locks 3 once | cmp - once
}

@test "a second run keeps what the first was asked for, unless it is given anew" {
    pruned -s 4 --count 90 |
        wgen-connect -s 9 --locks 2 --start 17 --gates 1 --lairs 2 --lair-size 3..4 --difficulty 5..50 -q >once
    body() { grep -v '^history'; }
    wgen-connect -q once | body | cmp - <(body <once)
    wgen-nodes once | wgen-prune | wgen-connect --gates 1 -q | grep '^node\|^link' | cmp - <(grep '^node\|^link' once)
    wgen-connect --locks 0 -q once >open
    [ "$(column link lock <open | sort -u)" = 0 ]
    [ "$(column node seed <open)" = "$(column node seed <once)" ]
    [ "$(each node '$c["role"] == "start" { print $2 }' <open)" = 17 ]
    [ "$(wgen-connect -s 10 -q once | column node seed)" != "$(column node seed <once)" ]
}

@test "a second run keeps an edited seed, the user's own gates, and names from the user's table" {
    printf '%s\n' style,part,words 'a,place,{head}{head}{head}' 'a,head,ka ti mo ru se' >names.csv
    pruned -s 4 | edit link '!done++ { $c["kind"] = "gate" }' | wgen-connect --names names.csv |
        edit node '$2 == 3 { $c["seed"] = 77 }' >once
    wgen-connect once | wgen-connect | grep '^node\|^link' | cmp - <(grep '^node\|^link' once)
}

@test "difficulty follows the order in which locks open" {
    # The start's land runs on further than the locked one beside it.
    line_of env b b a a a a a a a | wgen-connect --start 2 --lairs 0 --locks 1 --difficulty 0..80 >world
    [ "$(column node difficulty <world | xargs)" = "80 70 0 10 20 30 40 50 60" ]
    edit node '$2 == 1 { $c["difficulty"] = 55 }' <world >spoilt
    breaks lock-order spoilt
}

@test "no boss has a link out of its lair" {
    pruned --seeds 1..50 | wgen-connect | wgen-check -q --require bosses
    line_of env a a a a a a | wgen-connect --start 0 --lair-size 1..1 >world
    wgen-check -q world
    run -3 wgen-check --require bosses world
    [[ $output == *'BROKEN bosses'* ]]
}

@test "a boss's place is named for the site of its lair, and no epithet comes twice" {
    for seed in {1..10}; do
        pruned -s "$seed" --count 400 --envs 5x4 | wgen-connect >world
        [ "$(each node '($c["lair"] > 0) != ($c["site"] ~ /^[a-z]/)' <world)" = "" ]
        each node '$c["role"] == "boss" { print $c["site"], $c["name"] }' <world |
            sed -E "s/%20/_/g; s/ .*_of_the_/ /; s/'s_.*//" >bosses
        [ "$(wc -l <bosses)" -ge 18 ]
        [ "$(cut -d' ' -f2 bosses | sort | uniq -d)" = "" ]
        while read -r site epithet; do
            grep -qE "^$site,tyrant,(.* )?$epithet( |\$)" "$ROOT/share/names/places.csv"
            grep -qE "^$site +boss" "$ROOT/share/sites/fantasy.txt"
        done <bosses
    done
}

@test "environments that share a list of words do not repeat one while others are unused" {
    printf '%s\n' style,part,words '*,place,{epithet}_{town}' '*,epithet,A B C D E F' \
        'a,town,Ham' 'b,town,Wick' 'c,town,Ford' >names.csv
    for seed in 1 2 3; do
        [ "$(line_of env a a b b c c | wgen-connect -s $seed --names names.csv | column node name |
            cut -c1 | sort | xargs)" = "A B C D E F" ]
    done
}

@test "a second run renames only the places whose roles change, and never one that the user named" {
    pruned -s 4 >world
    wgen-connect world >first
    wgen-connect --lairs 0 world | column node name >plain
    wgen-connect --lairs 0 first | column node name | cmp - plain
    [ "$(column node name <first | paste - plain | awk '$1 != $2 { print NR - 1 }')" = \
        "$(each node '$c["lair"] { print $2 }' <first)" ]
    edit node '$c["role"] == "boss" && !done++ { $c["name"] = "Mine" }' <first >edited
    [ "$(wgen-connect --lairs 0 edited | column node name | diff - plain | grep '^<')" = '< Mine' ]
    [ "$(wgen-connect -s 5 edited | column node name | grep -cx Mine)" -eq 1 ]
}

@test "names and seeds are unique among many nodes" {
    pruned -s 5 --count 20000 --envs 1x1 | wgen-connect >world
    [ "$(column node name <world | sort -u | wc -l)" -eq 20000 ]
    [ "$(column node seed <world | sort -u | wc -l)" -eq 20000 ]
}

@test "long names are the same on any number of threads, and outlive an added place" {
    pruned -s 5 --count 70000 --envs 1x1 -b >plain
    wgen-connect -j 1 plain >world
    wgen-connect -j 3 plain | cmp - world
    wgen-check -q --require names=unique world
    wgen-edit -e 'add node 50.0123 50.0456' plain | wgen-connect >larger
    for file in world larger; do
        wgen-export csv --table node $file >table
        awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
            $at["role"] == "field" { print $1, $at["name"], $at["seed"] }' table | sort >$file.names
    done
    [ "$(comm -12 world.names larger.names | wc -l)" -ge 69985 ]
}

@test "imported names stay unless --rename" {
    line_of name Rome '' Rome Paris >world
    wgen-connect world 2>warning >named
    grep -q 'called Rome' warning
    wgen-check -q named
    [[ $(column node name <named | xargs) =~ ^Rome\ [A-Z].*\ Rome\ Paris$ ]]
    wgen-connect --rename world >renamed
    wgen-check -q --require names=unique renamed
    [ "$(column node name <renamed | grep -cvxE 'Rome|Paris')" -eq 4 ]
    [ "$(line_of name 7 8 | wgen-connect | column node name | xargs)" = "7 8" ]
}

@test "--names gives each environment its style, and numbers names when they run out" {
    printf '%s\r\n' 'Style,Part,Words' '*,place,{head}_{tail}' '*,tail,Base Camp' \
        'moon,match,lunar' 'moon,head,Tycho' 'other,head,Red' >names.csv
    line_of env Lunar-Plain Lunar-Plain mars mars mars | wgen-connect --names names.csv |
        column node name | sort | xargs >names
    grep -Eq '^Red%20Base .*Red%20[A-Za-z]*%20[0-9]+ .*Tycho%20Base Tycho%20Camp$' names
}

@test "a faulty table of syllables is refused by line" {
    pruned -s 1 >world
    printf 'style,part,words\na,place,{head}\n' >names.csv
    refuses 1 'names.csv:2: .*no words for \{head\}' wgen-connect --names names.csv world
    printf 'style,part,words\na,place,{head\n' >names.csv
    refuses 1 'names.csv:2: .*lacks a \}' wgen-connect --names names.csv world
    printf 'style,part,words\na,head,Al\n' >names.csv
    refuses 1 'no part place' wgen-connect --names names.csv world
}

@test "wgen-check finds a spoilt journey" {
    line_of env a a a a b b b b b b | wgen-connect --start 0 --locks 2 >world
    wgen-check -q world
    spoil() { edit "$2" "$3" <world >spoilt && breaks "$1" spoilt; }
    spoil journey node '$2 == 2 { $c["role"] = "start" }'
    spoil journey node '$2 == 9 { $c["depth"] = 8 }'
    spoil journey node '$2 == 3 { $c["difficulty"] = 1 }'
    spoil names node '$2 < 2 { $c["name"] = "Twin" }'
    spoil lairs node '$2 == 9 { $c["role"] = "lair" } $2 == 8 { $c["role"] = "boss" }'
    spoil lairs node '$2 == 1 { $c["role"] = "boss"; $c["lair"] = 2 }'
    grep -q 'goes through a lair' verdict.out
    spoil locks node '{ $c["key"] = $2 == 5 ? 1 : $2 == 6 ? 2 : 0 }'
    grep -q 'behind its own lock' verdict.out
    spoil locks link '$c["lock"] == 1 { $c["lock"] = 0 }'
    spoil locks node '{ $c["key"] = 0 }'
}

@test "wgen-check finds a way round a lock" {
    pruned -s 6 | wgen-connect --locks 1 | edit link '$c["lock"] && !done++ { $c["lock"] = 0 }' >spoilt
    breaks locks spoilt
}

@test "no lair takes in a gate that the user drew within an environment" {
    for seed in 1 2 3 4; do
        wgen-nodes -s $seed --count 5 --envs 1x1 | wgen-prune | wgen-edit -q -e 'add link 0 1 kind gate' |
            wgen-connect -q | wgen-check -q
    done
}
