/* Chunks and patches that meet have the same samples along their shared edge.
 *
 * An edge is known by its lattice and its two ends. Those of a patch are points on the cube, so two
 * faces find each other whichever way their rows run. Only a digest of each layer's edge is kept.
 */
#include "check/check.h"

#include "space/cube.h"

#include <string.h>

#define FURTHEST_CHUNK 1e9

enum { SIDES = 4, DEEPEST_LEVEL = 30 };

typedef struct piece {
    uint64_t lattice;
    double x, y, face, level; /* the face is -1 for a chunk */
} piece;

static const struct {
    const char *name;
    int from_x, from_y, to_x, to_y;
} sides[SIDES] = {{"first row", 0, 0, 1, 0},
                  {"last row", 0, 1, 1, 1},
                  {"first column", 0, 0, 0, 1},
                  {"last column", 1, 0, 1, 1}};

static bool read_piece(wg_context *context, const wg_world *world, piece *own)
{
    const char *lattice = wg_get(world, "lattice");
    if (world->space.kind != WG_GRID || !lattice || !wg_get(world, "chunk-x") ||
        !wg_get(world, "chunk-y"))
        return wg_broken(context, "this is no chunk or patch; see wgen-crop --chunk");
    *own = (piece){wg_seed_name(0, lattice), .face = -1};
    return wg_get_number(context, world, "chunk-x", -FURTHEST_CHUNK, FURTHEST_CHUNK, &own->x) &&
           wg_get_number(context, world, "chunk-y", -FURTHEST_CHUNK, FURTHEST_CHUNK, &own->y) &&
           wg_get_number(context, world, "face", 0, WG_FACES - 1, &own->face) &&
           wg_get_number(context, world, "level", 0, DEEPEST_LEVEL, &own->level);
}

static uint64_t corner_key(const piece *own, int right, int down)
{
    wg_vec3 at = {own->x + right, own->y + down, 0};
    if (own->face >= 0) {
        double across = ldexp(1, (int)own->level);
        at = wg_vec3_scale(
            wg_cube_point((int)own->face, 2 * at.x / across - 1, 2 * at.y / across - 1), across);
    }
    uint64_t key = wg_seed_item(own->lattice, (uint64_t)(int64_t)at.x);
    return wg_seed_item(wg_seed_item(key, (uint64_t)(int64_t)at.y), (uint64_t)(int64_t)at.z);
}

static uint32_t edge_digest(const wg_world *world, const wg_column *layer, int side, bool backwards)
{
    size_t columns = (size_t)world->space.columns, rows = (size_t)world->space.rows;
    size_t first = (size_t)sides[side].from_y * (rows - 1) * columns +
                   (size_t)sides[side].from_x * (columns - 1);
    bool across = sides[side].from_y == sides[side].to_y;
    size_t count = across ? columns : rows, size = wg_type_size(layer->type);
    wg_digest digest = {0};
    for (size_t i = 0; i < count; i++) {
        size_t cell = first + (backwards ? count - 1 - i : i) * (across ? 1 : columns);
        const char *text =
            layer->type == WG_STR ? wg_text(world, ((const wg_str *)layer->cells)[cell]) : NULL;
        wg_digest_add(&digest, text ? text : (const char *)layer->cells + cell * size,
                      text ? strlen(text) + 1 : size);
    }
    return (uint32_t)(wg_digest_value(&digest) % WG_NONE);
}

static bool verify_edges(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    wg_levels_seen *seen = subject->seen;
    piece own;
    int met = 0;
    if (!read_piece(context, world, &own))
        return false;
    for (int side = 0; seen && side < SIDES; side++) {
        uint64_t from = corner_key(&own, sides[side].from_x, sides[side].from_y);
        uint64_t to = corner_key(&own, sides[side].to_x, sides[side].to_y);
        bool shared = false;
        for (size_t i = 0; i < world->layer_count; i++) {
            const wg_column *layer = &world->layers[i];
            if (!strcmp(layer->name, "drain"))
                continue;
            uint64_t key =
                wg_seed_name(wg_seed_item(WG_MIN(from, to), WG_MAX(from, to)), layer->name);
            uint32_t digest = edge_digest(world, layer, side, to < from),
                     before = wg_map_get(&seen->sides, key);
            if (before != WG_NONE && before != digest)
                return wg_broken(context, "%s in the %s of %g,%g differs from its neighbour's",
                                 layer->name, sides[side].name, own.x, own.y);
            if (!wg_map_put(seen->keeper, &seen->sides, key, digest))
                return wg_pass_error(context, seen->keeper);
            shared |= before != WG_NONE;
        }
        met += shared;
    }
    return wg_held(subject, "%d shared with earlier worlds", met);
}

static const wg_check checks[] = {
    {"edges", "chunks and patches that meet have the same edge, in every layer but drain",
     verify_edges},
    {0}};

const wg_family wg_edges_family = {checks};
