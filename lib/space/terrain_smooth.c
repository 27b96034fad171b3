/* A path of cells becomes a string of close beads, which is pulled straight a window at a time,
 * long windows first. A move is kept only if every bead still has open cells for CLEARANCE around
 * it. Pulling never spreads the beads, and CLEARANCE exceeds half their spacing plus the error
 * of thinning, so the arcs between the beads that remain keep to open cells too. */
#include "space/terrain_path.h"

#include "space/cube_kernels.h"

/* In cells of the greatest width; the narrowest are 0.71 of that. */
#define BEAD_SPACING 0.36
#define THINNING_ERROR 0.04
#define CLEARANCE 0.34f      /* in cells of the width at that place */
#define SHORT_ALLOWANCE 1.15 /* short bends are the grid's own, and go even at this price */
#define PULL 0.75            /* share of the way to the window's chord */

enum {
    BEADS_PER_CELL = 3,
    SHORT_WINDOW = 12, /* beads */
    LONGEST_WINDOW = 1024,
    MOST_SKIPPED = 12, /* beads in a row */
    POLISHES = 3
};

typedef struct string {
    const wg_terrain *terrain;
    const uint8_t *toll;
    wg_vec3 *bead;
    uint8_t *paid; /* the toll at each bead */
    size_t count;
} string;

/* The cell in that column and row of a face, or of a grid; WG_NONE if there is none. */
static uint32_t cell_of(const wg_terrain *terrain, int face, int column, int row)
{
    uint32_t size = terrain->columns, rows = terrain->cube ? size : terrain->rows;
    if ((uint32_t)column < size && (uint32_t)row < rows)
        return ((uint32_t)face * size + (uint32_t)row) * size + (uint32_t)column;
    return terrain->cube ? wg_cube_cell(terrain->cube, face, column, row) : WG_NONE;
}

/* The toll at a place, or 0 if it lacks clearance. */
static uint8_t toll_at(const string *beads, wg_vec3 place)
{
    const wg_cube *cube = beads->terrain->cube;
    wg_cube_spot spot = cube ? wg_cube_spot_base(cube->size, place)
                             : (wg_cube_spot){0, (float)place.x, (float)place.y};
    int left = (int)(spot.column + 1 - CLEARANCE) - 1, right = (int)(spot.column + CLEARANCE);
    int top = (int)(spot.row + 1 - CLEARANCE) - 1, bottom = (int)(spot.row + CLEARANCE);
    unsigned sum = 0, count = 0;
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            uint32_t cell = cell_of(beads->terrain, spot.face, column, row);
            if (cell == WG_NONE)
                continue;
            if (!beads->toll[cell])
                return 0;
            sum += beads->toll[cell];
            count++;
        }
    }
    return (uint8_t)(sum / WG_MAX(count, 1));
}

static double price(const wg_vec3 *bead, const uint8_t *paid, size_t steps)
{
    double sum = 0;
    for (size_t step = 0; step < steps; step++)
        sum +=
            wg_vec3_length(wg_vec3_sub(bead[step + 1], bead[step])) * (paid[step] + paid[step + 1]);
    return sum;
}

static void pull(string *beads, size_t first, size_t steps)
{
    wg_vec3 moved[LONGEST_WINDOW + 1], *bead = beads->bead + first;
    uint8_t paid[LONGEST_WINDOW + 1];
    double limit = 1.02 * BEAD_SPACING * wg_terrain_step(beads->terrain);
    moved[0] = bead[0];
    moved[steps] = bead[steps];
    paid[0] = beads->paid[first];
    paid[steps] = beads->paid[first + steps];
    for (size_t step = 1; step <= steps; step++) {
        if (step < steps) {
            wg_vec3 aim = wg_terrain_between(beads->terrain, bead[0], bead[steps],
                                             (double)step / (double)steps);
            moved[step] = wg_terrain_between(beads->terrain, bead[step], aim, PULL);
            paid[step] = toll_at(beads, moved[step]);
        }
        wg_vec3 gap = wg_vec3_sub(moved[step], moved[step - 1]);
        if (!paid[step] || wg_vec3_dot(gap, gap) > limit * limit)
            return;
    }
    double allowance = steps > SHORT_WINDOW ? 1 : SHORT_ALLOWANCE;
    if (steps > 2 &&
        price(moved, paid, steps) > allowance * price(bead, beads->paid + first, steps))
        return;
    memcpy(bead, moved, steps * sizeof *bead);
    memcpy(beads->paid + first, paid, steps);
}

static void pull_all(string *beads, size_t window)
{
    for (size_t first = 0; first + 2 < beads->count; first += window / 2)
        pull(beads, first, WG_MIN(window, beads->count - 1 - first));
}

static bool is_straight(const wg_vec3 *bead, size_t steps, double error)
{
    wg_vec3 along = wg_vec3_sub(bead[steps], bead[0]);
    double squared = wg_vec3_dot(along, along);
    for (size_t step = 1; step < steps; step++) {
        double reached = wg_vec3_dot(wg_vec3_sub(bead[step], bead[0]), along);
        double share = squared > 0 ? WG_CLAMP(reached / squared, 0, 1) : 0;
        wg_vec3 off = wg_vec3_sub(bead[step], wg_vec3_between(bead[0], bead[steps], share));
        if (wg_vec3_dot(off, off) > error * error)
            return false;
    }
    return true;
}

static size_t thin(const string *beads)
{
    double error = THINNING_ERROR * wg_terrain_step(beads->terrain);
    size_t kept = 1;
    for (size_t at = 0; at + 1 < beads->count;) {
        size_t steps = 1;
        while (steps <= MOST_SKIPPED && at + steps + 1 < beads->count &&
               is_straight(beads->bead + at, steps + 1, error))
            steps++;
        at += steps;
        beads->bead[kept++] = beads->bead[at];
    }
    return kept;
}

static bool thread_beads(wg_context *context, const wg_terrain *terrain, const wg_cell_path *path,
                         wg_line *line)
{
    wg_vec3 from = wg_terrain_centre(terrain, path->items[0]);
    line->count = 0;
    for (size_t index = 1; index < path->count; index++) {
        wg_vec3 to = wg_terrain_centre(terrain, path->items[index]);
        double length = wg_vec3_length(wg_vec3_sub(to, from)) / wg_terrain_step(terrain);
        int steps = (int)(length / BEAD_SPACING) + 1;
        for (int step = 0; step < steps; step++)
            if (!WG_PUSH(context, *line,
                         wg_terrain_between(terrain, from, to, (double)step / steps)))
                return false;
        from = to;
    }
    return WG_PUSH(context, *line, from);
}

bool wg_smooth_path(wg_context *context, const wg_terrain *terrain, const uint8_t *toll,
                    const wg_cell_path *path, size_t reach, wg_line *line)
{
    if (!thread_beads(context, terrain, path, line))
        return false;
    string beads = {terrain, toll, line->items, WG_NEW(context, uint8_t, line->count), line->count};
    if (!beads.paid)
        return false;
    for (size_t index = 0; index < beads.count; index++)
        beads.paid[index] = toll_at(&beads, beads.bead[index]);
    size_t longest = WG_MIN(WG_MIN(reach * BEADS_PER_CELL, beads.count), LONGEST_WINDOW);
    for (size_t window = longest; window > 4; window = window * 3 / 5) {
        if (!wg_progress(context, NULL, 0, 0))
            return false;
        pull_all(&beads, window);
    }
    for (int pass = 0; pass < POLISHES; pass++)
        pull_all(&beads, 2);
    line->count = thin(&beads);
    wg_release(context, beads.paid);
    return true;
}
