#!/usr/bin/env bats
# wgen-import points.
load common

nodes() {
    wgen-import points "$@" | grep -E '^(table )?node '
}

@test "every dialect of a spreadsheet gives the same nodes" {
    printf 'x,y,name\n1.5,2,"a, ""b"""\n-3,4e1,c\n' | nodes >clean
    grep -qx 'node 0 1.5 2 - a,%20"b"' clean
    printf '\357\273\277X;Y;Name\r\n1,5;2;"a, ""b"""\r\n;;\r\n-3;40;c\r\n' | nodes | cmp - clean
    printf 'Towns by x and y\n\nx\ty\tname\t\n1.5\t2\ta, "b"\t\n-3\t40\tc' | nodes | cmp - clean
    printf 'sep=,\rname , y , x\r"a, ""b""", 2, "1,5"\rc,40,-3\r' | nodes | cmp - clean
}

@test "clear thousands and an environment's other case are understood" {
    printf 'x;y;env\n1.030,25;"2,000,000.5";North\n1;2;north\n' | nodes | sed 1d >got
    printf '%s\n' 'node 0 1030.25 2000000.5 North' 'node 1 1 2 North' | cmp - got
    printf 'x;y\n1.234;2\n2,5;3\n' | nodes | grep -qx 'node 0 1234 2 -'
    printf 'x\ty\n1,234\t2\n2.5\t3\n' | nodes | grep -qx 'node 0 1234 2 -'
    printf 'x;y\n1,234;2\n' | nodes | grep -qx 'node 0 1.234 2 -'
}

@test "a number's meaning depends on no other column" {
    printf 'name;x;y\nA;800;950,5\nB;1.500;2\n' >points.csv
    refuses 1 ":3: x is '1.500', .*thousands" wgen-import points points.csv
    printf 'x\ty\tlinks\n1.250\t2.500\t2,3\n4.125\t7.000\t1\n' >points.csv
    refuses 1 ":2: x is '1.250', .* 1.2500" wgen-import points points.csv
    sed 's/1.250/1.2500/; s/2.500/2.5/' points.csv | nodes | grep -qx 'node 1 4.125 7 - 1'
    printf 'x,y,links\n1.5,2.5,"2,3"\n4,7,1\n' | nodes | grep -qx 'node 0 1.5 2.5 - 2,3'
    printf 'lon\tlat\n13.405\t52,520\n' | nodes | grep -qx 'node 0 13.405 52.52 -'
}

@test "a typeset minus and spaced thousands are numbers" {
    printf 'x;y\n\342\210\22222,25;1\302\240234 567,5\n' | nodes | grep -qx 'node 0 -22.25 1234567.5 -'
}

@test "a header or a point may start like a comment" {
    printf '# x and y of towns\n# x y\n1 2\n' | nodes | grep -qx 'node 0 1 2 -'
    printf 'name,x,y\n# 1 Pier,1,2\n# a remark, no more\nB,3,4\n' | nodes | sed 1d >got
    printf '%s\n' 'node 0 1 2 - #%201%20Pier' 'node 1 3 4 - B' | diff - got
}

@test "names that a spreadsheet would run come back from csv as they were" {
    printf '%s\n' 'wgen 1' 'seed 0' 'space sphere' 'table node id:u32 x:fix y:fix env:str name:str' \
        'node 0 0 0 - =cmd' "node 1 1 0 - '@home" "node 2 2 0 - 'Tis" 'node 3 3 0 - -x' end >named
    wgen-export csv named | nodes | diff - <(grep 'node ' named)
}

@test "places keep their names under another heading" {
    printf 'x,y,Burg\n0,0,Ash\n' | nodes | grep -qx 'node 0 0 0 - Ash Ash'
    printf 'x,y,Burg\n0,0,Ash\n9,1,Elm\n4,7,Oak\n' | wgen-import points | wgen-nodes - | wgen-prune | wgen-connect |
        wgen-export json | jq -e '[.nodes[].name] == ["Ash", "Elm", "Oak"]'
    printf 'x,y,Ortsname\n0,0,Ash\n' | nodes | grep -q ' name:str$'
    printf 'Ville,x,y\nAix,0,0\nDax,1,1\n' | nodes | grep -q ' name:str$'
    printf 'kind,x,y\nport,0,0\nport,1,1\n' | nodes | grep -q ' kind:str$'
}

@test "a misspelt, repeated or unheaded column of any rule table is refused by name" {
    wgen-sphere -s 1 --size 8 >planet
    wgen-nodes -s 1 --count 8 | wgen-prune >pruned
    wgen-connect pruned >overworld
    refused() {
        printf %b "$2" >rules.txt
        refuses 1 "rules.txt.*$1" "${@:3}"
    }
    refused "1: unknown column 'rol'" 'rol kit\nboss crypt\n' wgen-tiles --node 1 --levels rules.txt overworld
    refused "unknown column 'wat'" 'site,slot,wat\n*,loot,chest\n' wgen-tiles -s 1 --sites rules.txt
    refused 'lacks the column what' 'site,slot\n*,loot\n' wgen-tiles -s 1 --sites rules.txt
    refused "unknown column 'rian'" 'name on rian\na land -\n' wgen-climate --biomes rules.txt planet
    refused "unknown column 'word'" 'style;part;word\n*;place;a\n' wgen-connect --names rules.txt pruned
    refused "unknown column 'lok'" 'name,colour,lok\nsea,#000000,a\n' wgen-render --palette rules.txt planet
    refused "'Color' comes twice" 'name,colour,Color\n' wgen-render --palette rules.txt planet
    refused "2: 'a' is in column 2" 'name,,colour\nsea,a,#000000\n' wgen-render --palette rules.txt planet
    printf 'kit list\n\nkit,#note\ncrypt,mine\n' >rules.txt
    wgen-tiles --node 1 --levels rules.txt overworld | grep -qx 'set kit crypt'
}

@test "other columns lose nothing" {
    printf 'ID,x,y,Env,Pop (k),zip,area,role\nA,0,0,north,12,02134,1.5,mayor\nB,1,1,south,-3,10001,2,-\n' |
        nodes -q >got
    diff got - <<'END'
table node id:u32 x:fix y:fix env:str input.id:str pop_k:i32 zip:str area:fix input.role:str
node 0 0 0 north A 12 02134 1.5 mayor
node 1 1 1 south B -3 10001 2 %2D
END
}

@test "coincident points merge, with a warning" {
    printf 'id,lon,lat\n4,180,10\n5,0,90\n6,-180,10\n7,33,90\n' >points.csv
    [ "$(nodes points.csv 2>warning | cut -d' ' -f2 | xargs)" = 'node 4 5' ]
    grep -q 'points.csv:4: merged .* line 2 (2 merged' warning
    wgen-import points -q points.csv | grep -qx 'space sphere'
}

@test "two places at one position both stay" {
    printf 'x,y,name\n5,5,Ash\n5,5,The Swan\n5,5,Ash\n' | nodes -q | sed 1d >got
    printf '%s\n' 'node 0 5 5 - Ash' 'node 1 5 4.999999 - The%20Swan' | diff - got
}

@test "what is ambiguous or wrong is refused by line" {
    refused() {
        printf %b "$2" >points.csv
        refuses 1 "$1" wgen-import points points.csv
    }
    refused ':3: .*row of sums' 'name,x,y\na,1,2\nTotal,1,2\n'
    refused 'no header' '1,2\n3,4\n'
    refused '0 points' 'x,y\n'
    refused ':3: y is .north' 'x,y\n1,2\n3,north\n'
    refused ':2: .*thousands' 'x,y\n"1,234",2\n'
    refused ':2: 4 cells under a header of 2' 'x,y\n1,5,2,5\n'
    refused ':2: a quote' 'x,y,name\n1,2,"a\n3,4,b\n'
    refused ':3: the id 1 is on line 2' 'id,x,y\n1,0,0\n1,2,2\n'
    refused ':2: .*off the globe' 'lat,lon\n120,40\n'
    refused ':2: .*UTF-8' 'x,y,name\n1,2,caf\351\n'
}

@test "points go onto a planet, and history remakes it" {
    printf 'lon,lat,name\n10,20,a\n-70,5,b\n140,-30,c\n' >towns.csv
    wgen-sphere -s 3 --size 32 -o planet.wgen
    wgen-import points towns.csv --onto planet.wgen >placed.wgen
    wgen-info --json placed.wgen | jq -e '.space == "cube 32" and .tables.node == 3'
    sh -c "$(wgen-info --history placed.wgen)" | cmp - placed.wgen
    echo 1,1,d >>towns.csv
    refuses 1 'has changed' sh -c "$(wgen-info --history placed.wgen | sed 's/.*| //')"
}
