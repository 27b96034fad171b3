# Helpers for the tests of climates, rivers and crops.

# holds EXPRESSION: awk finds it true.
holds() {
    echo "$1"
    awk "BEGIN { exit !($1) }"
}

# cells FILE LAYER...: a line for each cell, with those layers' values.
cells() {
    wgen-cat -t "$1" | awk -v wanted="${*:2}" '
        $1 == "layer" || $1 == "end" { name = $2; next }
        index(" " wanted " ", " " name " ") && name {
            for (i = 1; i <= NF; i++) value[name, count[name]++] = $i
        }
        END {
            layers = split(wanted, names)
            for (cell = 0; cell < count[names[1]]; cell++)
                for (i = 1; i <= layers; i++)
                    printf "%s%s", value[names[i], cell], i < layers ? " " : "\n"
        }'
}

# alter FILE LAYER CELL VALUE: the stream as text, with that one cell changed.
alter() {
    wgen-cat -t "$1" | awk -v layer="$2" -v cell="$3" -v value="$4" '
        $1 == "layer" || $1 == "end" { inside = $2 == layer; print; next }
        inside { if (cell >= 0 && cell < NF) $(cell + 1) = value; cell -= NF }
        { print }'
}

# relief SIZE EXPRESSION: a planet whose height is that awk expression of lon and lat, in degrees.
relief() {
    awk -v n="$1" 'function tangent(i) { i = pi / 2 * ((i + .5) / n - .5); return sin(i) / cos(i) }
    function abs(a) { return a < 0 ? -a : a }
    BEGIN {
        pi = atan2(0, -1)
        print "wgen 1\nseed 0\nspace cube " n "\nlayer height f32"
        for (row = 0; row < 6 * n; row++)
            for (i = 0; i < n; i++) {
                f = int(row / n); u = tangent(i); v = tangent(row % n)
                x = f == 0 ? 1 : f < 3 ? -u : f == 3 ? -1 : v
                y = f == 0 || f == 5 ? u : f == 1 ? 1 : f == 4 ? -1 : -v
                z = f < 2 ? v : f == 2 ? 1 : f < 5 ? -u : -1
                lon = atan2(y, x) * 180 / pi; lat = atan2(z, sqrt(x * x + y * y)) * 180 / pi
                printf "%.2f%s", ('"$2"'), i < n - 1 ? " " : "\n"
            }
        print "end"
    }'
}

# probe FILE LON,LAT LAYER: the layer's value at a place on a planet.
probe() {
    cells <(wgen-crop --at "$2" --size 1 --roughness 0 "$1") "$3"
}

# flat SIZE EXPRESSION: a flat map whose height is that awk expression of x and y, each from -1 to 1.
flat() {
    awk -v n="$1" 'BEGIN {
        print "wgen 1\nseed 0\nspace grid " n " " n "\nlayer height f32"
        for (row = 0; row < n; row++)
            for (i = 0; i < n; i++) {
                x = (2 * i + 1) / n - 1; y = (2 * row + 1) / n - 1
                printf "%.2f%s", ('"$2"'), i < n - 1 ? " " : "\n"
            }
        print "end"
    }'
}

# greatest FILE LAYER: the LON,LAT of the planet's cell where that layer is greatest.
greatest() {
    cells "$1" "$2" | awk 'function tangent(i) { i = pi / 2 * ((i + .5) / n - .5); return sin(i) / cos(i) }
    $1 > most { most = $1; cell = NR - 1 }
    END {
        pi = atan2(0, -1); n = sqrt(NR / 6); row = int(cell / n)
        f = int(row / n); u = tangent(cell % n); v = tangent(row % n)
        x = f == 0 ? 1 : f < 3 ? -u : f == 3 ? -1 : v
        y = f == 0 || f == 5 ? u : f == 1 ? 1 : f == 4 ? -1 : -v
        z = f < 2 ? v : f == 2 ? 1 : f < 5 ? -u : -1
        printf "%.3f,%.3f\n", atan2(y, x) * 180 / pi, atan2(z, sqrt(x * x + y * y)) * 180 / pi
    }'
}
