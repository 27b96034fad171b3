# Loaded by the tests of tile maps.

# rows LAYER [FILE]: the rows of a layer in a text stream.
rows() {
    awk -v name="$1" '$1 == "space" { height = $4 } left-- > 0; $1 == "layer" && $2 == name {
        left = height }' "${2:--}"
}

# bay: a typed map of a wooded mainland, open sea, and a walled yard (X, z) standing in it.
bay() {
    awk 'BEGIN { for (y = 0; y < 60; y++) { row = ""
        for (x = 0; x < 90; x++) {
            tile = x > 14 + y % 3 ? "W" : (x * 7 + y * y) % 5 < 2 ? "T" : "."
            if (x >= 50 && x <= 58 && y >= 20 && y <= 26)
                tile = (x == 50 && y != 23) || x == 58 || y == 20 || y == 26 ? "X" : "z"
            row = row tile }
        print row } }'
}
