/* Ranges, deserts, forests, lakes and seas, found on a coarse copy of the land so that specks and
 * gaps do not count. A stretch of one cover is a feature, with a spine along its length. Seas have
 * no edges, so they are the widest waters that are far enough from one another. */
#include "graph/realms/land/land.h"

#include "base/sort.h"

#define LEAST_SEA 0.028 /* from the middle to the shore, in radians or their like on a flat map */
#define LEAST_OCEAN 0.24
#define SEA_ROOM 0.2 /* between two seas, beyond their own widths */

enum { COARSE_CUBE = 96, COARSE_GRID = 128, SPINE_POINTS = 7, MOST_OF_A_KIND = 24, BEARINGS = 16 };

static const struct {
    wg_landscape_kind kind;
    uint32_t least; /* coarse cells */
    float weight;   /* of its vote for a coarse cell */
} by_cover[WG_COVERS] = {[WG_COVER_SEA] = {WG_LANDSCAPE_SEA, WG_NONE, 1},
                         [WG_COVER_LAKE] = {WG_LANDSCAPE_LAKE, 5, 1.5f},
                         [WG_COVER_FIELD] = {WG_LANDSCAPE_PLAIN, 400, 1},
                         [WG_COVER_FOREST] = {WG_LANDSCAPE_FOREST, 130, 1},
                         [WG_COVER_MARSH] = {WG_LANDSCAPE_MARSH, 60, 1},
                         [WG_COVER_HILLS] = {WG_LANDSCAPE_HILLS, 160, 1},
                         [WG_COVER_DESERT] = {WG_LANDSCAPE_DESERT, 70, 1},
                         [WG_COVER_MOUNTAINS] = {WG_LANDSCAPE_RANGE, 26, 1.6f},
                         [WG_COVER_FROST] = {WG_LANDSCAPE_WASTE, 160, 1}};

typedef struct sketch {
    const wg_land *land;
    wg_provinces *provinces;
    wg_landscapes *features;
    wg_cube cube;
    wg_terrain terrain;
    double scale; /* from its points to the land's */
    uint8_t *cover;
} sketch;

static wg_vec3 point_of(const sketch *map, uint32_t cell)
{
    return wg_vec3_scale(wg_terrain_centre(&map->terrain, cell), map->scale);
}

static uint32_t cell_of(const sketch *map, wg_vec3 point)
{
    return wg_terrain_cell_near(&map->terrain, wg_vec3_scale(point, 1 / map->scale));
}

/* From a length between the land's points. */
static double true_length(const wg_land *land, double length)
{
    return length / wg_terrain_step(&land->terrain) * wg_land_spacing(land);
}

/* By the votes of a few cells spread over it. */
static uint8_t commonest_cover(const sketch *map, uint32_t column, uint32_t row)
{
    enum { ACROSS = 3, VOTERS = ACROSS * ACROSS };
    const wg_terrain *fine = &map->land->terrain, *coarse = &map->terrain;
    float wide = (float)fine->columns / (float)coarse->columns / ACROSS;
    float tall = (float)fine->rows / (float)coarse->rows / ACROSS;
    uint8_t voters[VOTERS], dissent = 0, best = 0;
    for (uint32_t down = 0, voter = 0; down < ACROSS; down++) {
        const uint8_t *cover =
            map->land->cover +
            (size_t)(uint32_t)(((float)(row * ACROSS + down) + 0.5f) * tall) * fine->columns;
        for (uint32_t along = 0; along < ACROSS; along++, voter++) {
            voters[voter] = cover[(uint32_t)(((float)(column * ACROSS + along) + 0.5f) * wide)];
            dissent |= voters[voter] ^ voters[0];
        }
    }
    if (!dissent)
        return voters[0];
    float votes[WG_COVERS] = {0};
    for (int voter = 0; voter < VOTERS; voter++)
        votes[voters[voter]] += by_cover[voters[voter]].weight;
    for (int cover = 1; cover < WG_COVERS; cover++)
        best = votes[cover] > votes[best] ? (uint8_t)cover : best;
    return best;
}

static bool draw_sketch(wg_context *context, sketch *map)
{
    const wg_terrain *fine = &map->land->terrain;
    map->scale = 1;
    if (fine->cube) {
        if (!wg_cube_open(context, WG_MIN(fine->cube->size, COARSE_CUBE), &map->cube))
            return false;
        map->terrain = wg_cube_terrain(&map->cube, 1, NULL);
    } else {
        map->scale = WG_MAX((double)WG_MAX(fine->columns, fine->rows) / COARSE_GRID, 1);
        map->terrain = wg_grid_terrain((int)WG_MAX(fine->columns / map->scale, 1),
                                       (int)WG_MAX(fine->rows / map->scale, 1), 1, NULL);
    }
    map->cover = WG_NEW(context, uint8_t, map->terrain.cells);
    for (uint32_t row = 0, cell = 0; map->cover && row < map->terrain.rows; row++)
        for (uint32_t column = 0; column < map->terrain.columns; column++)
            map->cover[cell++] = commonest_cover(map, column, row);
    return map->cover != NULL;
}

static bool add_feature(wg_context *context, const sketch *map, wg_named_feature feature)
{
    feature.province =
        wg_province_near(map->land, map->provinces, feature.spine.items[feature.spine.count / 2]);
    return WG_PUSH(context, *map->features, feature) && wg_progress(context, NULL, 0, 0);
}

/* The way in which the points are most spread, by power iteration. */
static wg_vec3 long_axis(const wg_vec3 *points, size_t count, wg_vec3 middle)
{
    enum { ROUNDS = 12 };
    wg_vec3 axis = {0.8, 0.5, 0.3};
    for (int round = 0; round < ROUNDS; round++) {
        wg_vec3 sum = {0};
        for (size_t index = 0; index < count; index++) {
            wg_vec3 out = wg_vec3_sub(points[index], middle);
            sum = wg_vec3_add(sum, wg_vec3_scale(out, wg_vec3_dot(out, axis)));
        }
        axis = wg_vec3_unit(sum);
    }
    return axis;
}

/* The spine joins the middles of slices across the long axis. */
static bool add_stretch(wg_context *context, const sketch *map, const wg_vec3 *points, size_t count,
                        wg_landscape_kind kind)
{
    const wg_terrain *terrain = &map->land->terrain;
    wg_vec3 middle = {0}, sums[SPINE_POINTS] = {0};
    double low = INFINITY, high = -INFINITY, members[SPINE_POINTS] = {0};
    for (size_t index = 0; index < count; index++)
        middle = wg_vec3_add(middle, wg_vec3_scale(points[index], 1 / (double)count));
    wg_vec3 axis = long_axis(points, count, middle);
    for (size_t index = 0; index < count; index++) {
        low = WG_MIN(low, wg_vec3_dot(points[index], axis));
        high = WG_MAX(high, wg_vec3_dot(points[index], axis));
    }
    for (size_t index = 0; index < count; index++) {
        double share = (wg_vec3_dot(points[index], axis) - low) / (high - low + 1e-9);
        int slice = WG_MIN((int)(share * SPINE_POINTS), SPINE_POINTS - 1);
        sums[slice] = wg_vec3_add(sums[slice], points[index]);
        members[slice]++;
    }
    wg_named_feature feature = {kind, true_length(map->land, high - low)};
    for (int slice = 0; slice < SPINE_POINTS; slice++)
        if (members[slice] > 0 &&
            !WG_PUSH(context, feature.spine,
                     terrain->cube ? wg_vec3_unit(sums[slice])
                                   : wg_vec3_scale(sums[slice], 1 / members[slice])))
            return false;
    return add_feature(context, map, feature);
}

static bool add_stretches(wg_context *context, const sketch *map)
{
    wg_cube_regions regions;
    wg_heap largest = {0};
    if (!wg_terrain_regions(context, &map->terrain, map->cover, &regions))
        return false;
    uint32_t *feature = WG_NEW(context, uint32_t, regions.count), found[WG_COVERS] = {0};
    wg_vec3 *points = WG_NEW(context, wg_vec3, map->terrain.cells);
    double cells = map->terrain.cube ? WG_FACES * COARSE_CUBE * COARSE_CUBE : map->terrain.cells;
    for (uint32_t index = 0; !wg_failed(context) && index < regions.count; index++)
        if (regions.region[index].area * cells >= by_cover[regions.region[index].class].least)
            wg_heap_push(context, &largest, wg_double_key(-regions.region[index].area), index);
    while (largest.count && !wg_failed(context)) {
        uint32_t region = wg_heap_pop(&largest).item, cover = regions.region[region].class;
        size_t count = 0;
        if (found[cover]++ >= MOST_OF_A_KIND)
            continue;
        for (const wg_cube_run *run = regions.run; run < regions.run + regions.run_count; run++)
            for (uint32_t cell = run->first; run->region == region && cell < run[1].first; cell++)
                points[count++] = point_of(map, cell);
        if (count > 1 && add_stretch(context, map, points, count, by_cover[cover].kind))
            feature[region] = (uint32_t)map->features->count;
    }
    for (uint32_t index = 0; !wg_failed(context) && index < map->provinces->count; index++) {
        wg_province *province = &map->provinces->at[index];
        uint32_t cell = cell_of(map, wg_terrain_centre(&map->land->terrain, province->cell));
        if (map->cover[cell] != WG_COVER_LAKE)
            province->wild = feature[wg_region_at(&regions, cell)] - 1;
    }
    return !wg_failed(context);
}

static wg_vec3 step_from(const sketch *map, wg_vec3 point, double bearing, double length)
{
    wg_vec3 east = {1, 0, 0}, north = {0, -1, 0};
    double sine, cosine;
    if (map->terrain.cube)
        wg_vec3_east_north(point, &east, &north);
    wg_sin_cos_degrees(bearing, &sine, &cosine);
    point = wg_vec3_add(point, wg_vec3_add(wg_vec3_scale(east, sine * length),
                                           wg_vec3_scale(north, cosine * length)));
    return map->terrain.cube ? wg_vec3_unit(point) : point;
}

/* On how many bearings there is land within a few times the distance to the nearest. */
static int count_shores(const sketch *map, wg_vec3 point, double width)
{
    enum { STEPS = 12 };
    int shores = 0;
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        bool met = false;
        for (int step = 0; step < STEPS && !met; step++)
            met = map->cover[cell_of(map, step_from(map, point, 360.0 * bearing / BEARINGS,
                                                    width * (1 + 0.25 * step)))] != WG_COVER_SEA;
        shores += met;
    }
    return shores;
}

static bool is_clear_of_seas(const sketch *map, size_t first, wg_vec3 point, double width)
{
    const wg_land *land = map->land;
    for (size_t index = first; index < map->features->count; index++) {
        const wg_named_feature *sea = &map->features->items[index];
        double gap = wg_terrain_length(&land->terrain, point, sea->spine.items[1]);
        double room = 1.6 * width + SEA_ROOM * land->ground->radian;
        if (true_length(land, gap - room) < 0.55 * sea->size)
            return false;
    }
    return true;
}

/* Whether it lies on a line midway between shores, where the distance from them has a ridge. */
static bool is_midwater(const sketch *map, const float *offshore, uint32_t cell)
{
    uint32_t around[WG_WAYS];
    int farther = 0;
    wg_terrain_neighbours(&map->terrain, cell, around);
    for (int way = 0; way < WG_WAYS; way++)
        farther += offshore[around[way]] > offshore[cell];
    return farther <= 1;
}

/* Polar waters count for less, since a map stretches them and nobody sails there. */
static bool add_seas(wg_context *context, const sketch *map)
{
    const wg_land *land = map->land;
    uint8_t *dry = WG_NEW(context, uint8_t, map->terrain.cells);
    const wg_terrain *coarse = &map->terrain;
    for (uint32_t cell = 0; dry && cell < coarse->cells; cell++)
        dry[cell] = map->cover[cell] != WG_COVER_SEA || wg_terrain_is_edge(coarse, cell) ||
                    fabs(point_of(map, cell).z) > 0.97;
    const float *offshore = dry ? wg_terrain_distances(context, &map->terrain, dry) : NULL;
    wg_heap widest = {0};
    for (uint32_t cell = 0; offshore && cell < map->terrain.cells; cell++)
        if (offshore[cell] * map->scale >= LEAST_SEA * land->ground->radian &&
            is_midwater(map, offshore, cell) &&
            !wg_heap_push(context, &widest, wg_float_key(-offshore[cell]), cell))
            return false;
    for (size_t first = map->features->count;
         widest.count && map->features->count < first + MOST_OF_A_KIND && !wg_failed(context);) {
        uint32_t cell = wg_heap_pop(&widest).item;
        wg_vec3 point = point_of(map, cell);
        double width = offshore[cell] * map->scale, radians = width / land->ground->radian;
        if (!is_clear_of_seas(map, first, point, width))
            continue;
        int shores = count_shores(map, point, width);
        if (radians < LEAST_OCEAN && shores < BEARINGS * 5 / 8)
            continue;
        wg_named_feature sea = {radians >= LEAST_OCEAN      ? WG_LANDSCAPE_OCEAN
                                : radians < 2.2 * LEAST_SEA ? WG_LANDSCAPE_GULF
                                                            : WG_LANDSCAPE_SEA,
                                true_length(land, 2 * width)};
        for (int end = -1; end <= 1; end++)
            if (!WG_PUSH(context, sea.spine, step_from(map, point, 90, 0.8 * width * end)))
                return false;
        add_feature(context, map, sea);
    }
    return !wg_failed(context);
}

bool wg_landscapes_find(wg_context *context, const wg_land *land, wg_provinces *provinces,
                        wg_landscapes *features)
{
    sketch map = {land, provinces, features};
    return draw_sketch(context, &map) && (!land->ground || add_seas(context, &map)) &&
           add_stretches(context, &map) &&
           wg_landscapes_add_rivers(context, land, provinces, features);
}
