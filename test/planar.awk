# usage: awk -f planar.awk -v graphs=N -v rooms=N -v keep=PERCENT
# Writes planar graphs as DOT. Each room is set in a triangle of earlier ones, and has a door to one
# corner, and by that chance to each of the others. At 100 no more doors could lie flat.
function below(n) { state = state * 16807 % 2147483647; return state % n }
BEGIN {
    for (graph = 1; graph <= graphs; graph++) {
        state = 7919 * graph + rooms
        print "graph { seed=" graph "; 0 -- 1 -- 2 -- 0"
        faces = 2
        face[0] = face[1] = "0 1 2"
        for (room = 3; room < rooms; room++) {
            split(face[taken = below(faces)], corner)
            face[taken] = corner[1] " " corner[2] " " room
            face[faces++] = corner[2] " " corner[3] " " room
            face[faces++] = corner[3] " " corner[1] " " room
            sure = 1 + below(3)
            for (i = 1; i <= 3; i++)
                if (below(100) < keep || i == sure)
                    print corner[i] " -- " room
        }
        print "}"
    }
}
