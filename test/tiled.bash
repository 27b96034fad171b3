# Small maps and levels for the tests of Tiled files.

needs_reader() {
    wgen-import --help | grep -q '^  tiled' || skip 'built without the reader of Tiled files'
}

hash_of() { wgen-info --hash "$@"; }
rows_of() { sed -n '/^layer tile/,/^\(layer [^t]\|end\)/p' | sed '1d;$d' | paste -sd/ -; }

# map_with LAYERS [ATTRIBUTES]: a map of 3x2 whose tile 2 blocks.
map_with() {
    cat <<END
<map orientation="orthogonal" tilewidth="8" tileheight="8" ${2:-width=\"3\" height=\"2\"}>
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2">
  <image source="t.png" width="16" height="16"/>
  <tile id="1" type="blocked"/>
  <tile id="2"><properties><property name="wet" value="Deep"/><property name="name" value="moat"/></properties></tile>
 </tileset>
 $1
</map>
END
}

layer_with() { echo "<layer name=\"${3:-Ground}\"><data $1>$2</data></layer>"; }

small_level() {
    printf '%s\n' 'wgen 1' 'seed 5' 'space grid 4 4' 'table legend glyph:str name:str class:str' \
        'legend . grass floor' 'legend # wall blocked' 'legend T tree blocked' \
        'layer tile glyph' '....' '.##.' '.##T' '....' end
}

# wide_map LAYERS [TILESET-ATTRIBUTES] [TILES]: 6x4 cells of floor, each 16 pixels a side.
wide_map() {
    echo "<map orientation='orthogonal' width='6' height='4' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4' columns='4' ${2:-}>
        <image source='t.png' width='64' height='16'/>${3:-}</tileset>
        <layer name='G' width='6' height='4'><data encoding='csv'>$(printf '1,%.0s' {1..23})1</data></layer>
        $1</map>"
}

# lone_tile [ATTRIBUTES] [CELLS]: a layer W for wide_map, whose top row starts with three CELLS.
lone_tile() {
    echo "<layer name='W' width='6' height='4' ${1:-}>
        <data encoding='csv'>${2:-2,0,0}$(printf ',0%.0s' {1..21})</data></layer>"
}

# wang_tileset corner|edge: 16 tiles of Sand and Stone. The bits of an id say where it is Stone,
# clockwise from the north-east corner or the north side. Tile 15 has a collision shape.
wang_tileset() {
    local format='0,%d,0,%d,0,%d,0,%d'
    [ "$1" = corner ] || format='%d,0,%d,0,%d,0,%d,0'
    echo '<tileset name="w" tilewidth="8" tileheight="8" tilecount="16" columns="4">
        <image source="w.png" width="32" height="32"/>
        <tile id="15" type="boulder"><objectgroup><object id="1" x="1" y="2" width="6" height="5"/></objectgroup></tile>'
    echo "<wangsets><wangset name='ground' type='$1' tile='-1'>
        <wangcolor name='Sand' color='#ffff00' tile='-1' probability='1'/>
        <wangcolor name='Stone wall' color='#808080' tile='-1' probability='1'/>"
    for id in {0..15}; do
        # shellcheck disable=SC2059
        printf "<wangtile tileid='$id' wangid='$format'/>\n" \
            $((1 + id % 2)) $((1 + id / 2 % 2)) $((1 + id / 4 % 2)) $((1 + id / 8))
    done
    echo '</wangset></wangsets></tileset>'
}
