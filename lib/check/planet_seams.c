/* A seam is a line along an edge of the cube where a layer jumps.
 *
 * A jump is a step between two cells that is far greater than the steps before and after it.
 * Coasts and borders make some on any line, so each edge is compared with the lines beside it. */
#include "check/planet.h"

#include <string.h>

#define LONGEST_CONTOUR 0.8 /* the share of an edge that a contour may follow by chance */
#define JUMP_RATIO 2.5      /* of a step to the greater of those beside it */

enum {
    LINES_BESIDE = 3,         /* on each side */
    DEPTH = LINES_BESIDE + 2, /* cells read on each side */
    LEAST_JUMPS = 24,         /* fewer prove nothing */
    SEAM_RATIO = 4,           /* of an edge's jumps to the most on a line beside it */
    SEAM_PART = 3             /* a seam covers at least one part in so many of the edge */
};

/* The cell `across` cells into a face from one of its four sides; below 0 is over the edge. */
static uint32_t cell_by_edge(const wg_cube *cube, int edge, int along, int across)
{
    int inward = edge & 1 ? cube->size - 1 - across : across;
    return edge & 2 ? wg_cube_cell(cube, edge / 4, along, inward)
                    : wg_cube_cell(cube, edge / 4, inward, along);
}

/* A smooth quantity held in whole numbers steps by one along its contours, and one of those may
 * follow part of an edge. Where a table names the values, they are classes, not quantities. */
static bool is_rounded(const wg_world *world, const wg_column *layer)
{
    return layer->type <= WG_I32 && !wg_table_find(world, layer->name);
}

static bool is_seam(const wg_cube *cube, const wg_column *layer, int edge, bool rounded)
{
    int jumps[2 * DEPTH - 1] = {0}, beside = 0, steps_of_one = 0;
    for (int along = 0; along < cube->size; along++) {
        double step[2 * DEPTH - 1];
        double last = wg_cell_number(layer, cell_by_edge(cube, edge, along, -DEPTH));
        for (int line = 0; line < 2 * DEPTH - 1; line++) {
            double value = wg_cell_number(layer, cell_by_edge(cube, edge, along, line + 1 - DEPTH));
            step[line] = fabs(value - last);
            last = value;
        }
        for (int line = 1; line < 2 * DEPTH - 2; line++)
            jumps[line] += step[line] > JUMP_RATIO * WG_MAX(step[line - 1], step[line + 1]);
        steps_of_one += step[DEPTH - 1] == 1 && step[DEPTH - 2] == 0 && step[DEPTH] == 0;
    }
    for (int line = 1; line < 2 * DEPTH - 2; line++)
        beside = WG_MAX(beside, line == DEPTH - 1 ? 0 : jumps[line]);
    int on_edge = jumps[DEPTH - 1];
    if (rounded && steps_of_one < LONGEST_CONTOUR * cube->size)
        on_edge -= steps_of_one;
    return on_edge >= LEAST_JUMPS && on_edge * SEAM_PART >= cube->size &&
           on_edge > SEAM_RATIO * beside;
}

bool wg_verify_seams(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    wg_cube cube;
    if (world->space.kind != WG_CUBE)
        return wg_fail(context, "the world is not a cube");
    if (!wg_cube_open(context, world->space.columns, &cube))
        return false;
    for (size_t index = 0; index < world->layer_count && cube.size >= LEAST_JUMPS; index++) {
        const wg_column *layer = &world->layers[index];
        /* Cells' numbers jump at every edge; the drainage check follows them across. */
        if (strcmp(layer->name, "drain") == 0)
            continue;
        for (int edge = 0; edge < 4 * WG_FACES; edge++)
            if (is_seam(&cube, layer, edge, is_rounded(world, layer)))
                return wg_broken(
                    context, "layer %s jumps along the cube's edge through %s", layer->name,
                    wg_cell_place(context, &cube, cell_by_edge(&cube, edge, cube.size / 2, 0)));
    }
    return true;
}
