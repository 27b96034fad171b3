# Writes small Tiled files for the tests. Tiles 0 to 7 are floor, 8 to 14 wall, and 15 has no class.

rooms_tileset() {
    echo '<?xml version="1.0" encoding="UTF-8"?>'
    echo '<tileset name="stone" tilewidth="8" tileheight="8" tilecount="16" columns="4">'
    echo ' <image source="stone.png" width="32" height="32"/>'
    for id in {8..14}; do
        echo " <tile id=\"$id\"><properties>"
        echo '  <property name="class" value="blocked"/><property name="hard" type="int" value="3"/>'
        echo ' </properties></tile>'
    done
    echo '</tileset>'
}

# room [MORE]: the drawing on stdin as a map. # is wall, . floor, * floor with a turned ornament,
# D a door, B a boss, o a tile object and - nothing. MORE is further XML for the map.
room() {
    awk -v more="${1:-}" '
        function object(text) { objects = objects "  <object id=\"" ++id "\" " text "/>\n" }
        function layer(name, cells) {
            printf " <layer name=\"%s\" width=\"%d\" height=\"%d\">\n", name, width, NR
            printf "  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n", substr(cells, 2)
        }
        {
            width = length($0)
            for (x = 0; x < width; x++) {
                c = substr($0, x + 1, 1)
                at = "x=\"" x * 8 "\" y=\"" (NR - 1) * 8 "\""
                ground = ground "," (c == "-" ? 0 : c == "#" ? 9 + (x + 2 * NR) % 7 : 1 + (3 * x + NR) % 8)
                decor = decor "," (c == "*" ? "2684354576" : 0)
                if (c == "D") object("type=\"socket\" " at " width=\"8\" height=\"8\"")
                if (c == "B") object("type=\"slot\" name=\"boss\" " at " width=\"8\" height=\"8\"")
                if (c == "o") object("gid=\"16\" x=\"" x * 8 + 2 "\" y=\"" NR * 8 - 1 "\" width=\"8\" height=\"8\" rotation=\"90\"")
            }
        }
        END {
            print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
            printf "<map orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"8\" tileheight=\"8\">\n", width, NR
            print more " <tileset firstgid=\"1\" source=\"stone.tsx\"/>"
            layer("Ground", ground)
            layer("Decor", decor)
            printf " <objectgroup name=\"Things\">\n%s </objectgroup>\n</map>\n", objects
        }'
}

# make_rooms FOLDER: three rooms and their tileset, but not its image.
make_rooms() {
    mkdir -p "$1"
    rooms_tileset >"$1/stone.tsx"
    printf '%s\n' '###D#####' '#*......#' 'D...o...D' '#.......#' '#.....*.#' '#####D###' |
        room >"$1/hall.tmx"
    printf '%s\n' '--------' '-##D#---' '-#*.#---' '-#..####' '-#.....D' '-#######' |
        room '<properties><property name="weight" type="float" value="2.5"/></properties>' \
            >"$1/bend.tmx"
    printf '%s\n' '#######' '#.*...#' '#..B..#' '#.....#' '###D###' |
        room '<properties><property name="min" type="int" value="1"/></properties>' >"$1/lair.tmx"
}
