# usage: awk -v kind=KIND -v n=COUNT -f awkward.awk
# Writes about n points as CSV (clusters, line), nodes as a stream (long), or tiles as an ASCII
# map (maze, pockets).
function point(x, y) { printf "%.6f,%.6f\n", x, y }
BEGIN {
    srand(1)
    side = int(sqrt(n) / 2) * 2 + 1
    if (kind == "clusters" || kind == "line") print "x,y"
    if (kind == "line") for (i = 0; i < n; i++) point(3 * i, 2 * i)
    if (kind == "clusters") for (i = 0; i < n; i++) {
        if (i % 1000 == 0) { x = 1e6 * rand(); y = 1e6 * rand(); spread = 10 ^ (4 * rand()) }
        reach = spread * rand() * rand(); angle = 6.283185 * rand()
        point(x + reach * cos(angle), y + reach * sin(angle))
    }
    if (kind == "long") {
        print "wgen 1\nseed 1\nspace plane 0 0", side, side "\ntable node id:u32 x:fix y:fix env:str"
        for (i = 0; i < side * side; i++)
            printf "node %d %.6f %.6f all\n", i, i % side + rand() / 2, int(i / side) + rand() / 2
        print "table link a:u32 b:u32 kind:str"
        for (i = 0; i < side * side - 1; i++) if (i % side < side - 1 && rand() < 0.5) print "link", i, i + 1, "local"
        for (i = 1; i <= 20; i++) print "link", int(i * side / 21), side * side - 1 - int(i * side / 21), "local"
        print "end"
    }
    # In the maze each room opens east or south, but one in twenty opens to neither.
    if (kind == "maze" || kind == "pockets") for (y = 0; y < side; y += 2) {
        for (x = 0; x < side; x += 2) {
            way[x] = kind == "pockets" || rand() < 0.05 ? "" : rand() < 0.5 ? "east" : "south"
            printf "%s", way[x] == "east" ? ".." : ".#"
        }
        print ""
        for (x = 0; x < side; x += 2) printf "%s", way[x] == "south" ? ".#" : "##"
        print ""
    }
}
