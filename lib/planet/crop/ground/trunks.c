/* Level 0 of the net: a stretch of river from each of the planet's cells to the next. */
#include "planet/crop/ground/tract.h"
#include "space/terrain.h"

#define RIVER_JITTER 0.5
#define LEAST_FLOW 1e-4f
#define GREATEST_FLOW 1e7f
#define MOUTH_HEIGHT 0.05f
/* A river shows if it would drain so many samples at a third of the usual. */
#define SHOWN_CELLS 60.0f
#define DELTA_HEAD 3.0f /* metres above the sea */

enum { LONGEST_EVEN_FLOW = 256 };

wg_vec3 wg_river_point(const wg_landscape *landscape, uint32_t cell)
{
    uint32_t size = (uint32_t)landscape->cube.size;
    uint64_t seed = wg_seed_item(landscape->seed, cell);
    float jitter = (float)RIVER_JITTER * WG_MIN(landscape->detail, 1);
    wg_face_place place = {(int)(cell / size / size),
                           (cell % size + 0.5 + jitter * (wg_luck(seed, 5) - 0.5f)) / size,
                           (cell / size % size + 0.5 + jitter * (wg_luck(seed, 6) - 0.5f)) / size};
    return wg_on_surface(landscape, wg_face_place_point(place));
}

static float river_flow(const wg_landscape *landscape, uint32_t cell)
{
    float km = (float)landscape->spacing / 1000;
    return landscape->flow ? WG_CLAMP(landscape->flow[cell], LEAST_FLOW, GREATEST_FLOW)
                           : WG_USUAL_RUNOFF * km * km;
}

static wg_vec3 passing_point(const wg_tract *tract, uint32_t cell)
{
    const wg_landscape *landscape = tract->landscape;
    return wg_shun_places(tract, wg_river_point(landscape, cell), river_flow(landscape, cell),
                          landscape->spacing);
}

static double count_even_flow(const wg_landscape *landscape, uint32_t cell)
{
    int steps = 0;
    for (; landscape->drain && steps < LONGEST_EVEN_FLOW; steps++) {
        uint32_t next = landscape->drain[cell];
        if (next == cell || river_flow(landscape, next) != river_flow(landscape, cell))
            break;
        cell = next;
    }
    return steps;
}

static bool add_stretch(wg_context *context, wg_tract *tract, wg_stream river, wg_stream_end upper,
                        wg_stream_end lower, uint64_t part)
{
    river.upper = upper;
    river.lower = lower;
    river.seed = wg_seed_item(river.seed, part);
    river.length = (float)wg_metres_apart(upper.at, lower.at);
    return river.length == 0 || WG_PUSH(context, tract->streams, river);
}

/* A delta's river parts at its head. The first branch keeps the flow; the rest show a share of it.
 */
static bool add_branches(wg_context *context, wg_tract *tract, wg_stream river,
                         const wg_feature *delta)
{
    static const float turns[] = {0, -0.5f, 0.5f, -1, 1}; /* radians */
    const wg_landscape *landscape = tract->landscape;
    wg_stream_end head = river.lower;
    head.at = wg_spot_point(delta->line.from, landscape->radius);
    head.height = WG_CLAMP(river.upper.height, head.height, DELTA_HEAD);
    head.rank += 0.5;
    wg_vec3 out = wg_vec3_unit((wg_vec3){delta->line.x, delta->line.y, delta->line.z});
    wg_vec3 aside = wg_vec3_cross(out, wg_vec3_unit(head.at));
    if (!add_stretch(context, tract, river, river.upper, head, 0))
        return false;
    float flow = river.flow;
    for (int branch = 0; branch < (int)WG_COUNT(turns); branch++) {
        double turn = turns[branch] * (0.75 + 0.5 * wg_luck(river.seed, 10 + branch));
        wg_vec3 way =
            wg_vec3_add(wg_vec3_scale(out, wg_cos(turn)), wg_vec3_scale(aside, wg_sin(turn)));
        wg_stream_end mouth = river.lower;
        if (!wg_delta_mouth(tract, delta, way, &mouth.at) && branch > 0)
            continue;
        mouth.heading = wg_heading_along(way);
        head.heading = wg_heading_along(wg_vec3_add(way, wg_vec3_scale(out, 0.7)));
        river.flow = branch ? flow / (float)(3 + 3 * branch) : flow;
        if (!add_stretch(context, tract, river, head, mouth, 1 + (uint64_t)branch))
            return false;
    }
    return true;
}

/* The ragged shore may lie beyond the middle of a bay's cell, so a river goes on to deeper water.
 */
static bool add_mouth(wg_context *context, wg_tract *tract, wg_stream river, uint32_t cell,
                      uint32_t sea)
{
    const wg_landscape *landscape = tract->landscape;
    wg_feature delta;
    if (wg_delta_of(tract, cell, &delta))
        return add_branches(context, tract, river, &delta);
    uint32_t around[8], deepest = sea;
    for (int way = wg_cube_neighbours(&landscape->cube, sea, around); way-- > 0;)
        deepest =
            landscape->height[around[way]] < landscape->height[deepest] ? around[way] : deepest;
    wg_stream_end offing = river.lower;
    offing.at = wg_river_point(landscape, deepest);
    offing.rank -= 1;
    offing.height = WG_MIN(offing.height, -MOUTH_HEIGHT);
    river.lower.heading = offing.heading = wg_heading_along(wg_vec3_sub(offing.at, river.upper.at));
    return add_stretch(context, tract, river, river.upper, river.lower, 0) &&
           add_stretch(context, tract, river, river.lower, offing, 1);
}

static bool add_river(wg_context *context, wg_tract *tract, uint32_t cell, uint32_t next)
{
    const wg_landscape *landscape = tract->landscape;
    wg_terrain planet = wg_cube_terrain(&landscape->cube, landscape->radius / 1000, NULL);
    if (!wg_terrain_touch(&planet, cell, next))
        return wg_fail(context, "cell %u drains to one that is no neighbour; run wgen-rivers again",
                       cell);
    wg_district here = wg_district_of(&tract->survey, cell);
    wg_stream river = {.seed = wg_seed_item(landscape->seed, cell),
                       .flow = river_flow(landscape, cell)};
    wg_vec3 upper = passing_point(tract, cell), lower = passing_point(tract, next);
    bool mouth = !wg_landscape_is_land(landscape, next);
    wg_vec3 onward = wg_vec3_sub(
        mouth ? lower : wg_river_point(landscape, wg_downstream_of(landscape, next)), upper);
    float km = (float)landscape->spacing / 1000;
    float floor =
        wg_shape_valley(landscape, here.country.field, here.country.field[WG_COUNTRY_RELIEF],
                        WG_MAX(km * km, river.flow / WG_USUAL_RUNOFF), &river);
    float below = mouth ? MOUTH_HEIGHT : wg_district_of(&tract->survey, next).river;
    double rank = count_even_flow(landscape, cell);
    river.upper = (wg_stream_end){upper, wg_heading_along(wg_vec3_sub(lower, upper)), here.river,
                                  floor, rank + 1};
    river.lower =
        (wg_stream_end){lower, wg_heading_along(onward), WG_MIN(below, here.river), floor, rank};
    return mouth ? add_mouth(context, tract, river, cell, next)
                 : add_stretch(context, tract, river, river.upper, river.lower, 0);
}

bool wg_add_rivers(wg_context *context, wg_tract *tract, double margin)
{
    const double longest_river = 4.2; /* with its bends, in the planet's cells */
    const wg_landscape *landscape = tract->landscape;
    margin += longest_river * landscape->spacing;
    float km = (float)landscape->cell / 1000;
    float least = tract->levels > 1 ? 0 : SHOWN_CELLS * WG_USUAL_RUNOFF / 3 * km * km;
    for (int face = 0; face < WG_FACES; face++) {
        wg_face_cells cells =
            wg_area_cells(&tract->area, landscape->radius, margin, face, landscape->cube.size);
        for (int row = (int)cells.top; row <= cells.bottom; row++) {
            for (int column = (int)cells.left; column <= cells.right; column++) {
                uint32_t cell = wg_cube_cell(&landscape->cube, face, column, row);
                if (!wg_landscape_is_land(landscape, cell) || river_flow(landscape, cell) < least ||
                    !wg_area_near(&tract->area, wg_river_point(landscape, cell), margin))
                    continue;
                uint32_t next = wg_downstream_of(landscape, cell);
                if (next != cell && !add_river(context, tract, cell, next))
                    return false;
            }
            if (!wg_progress(context, NULL, 0, 0))
                return false;
        }
    }
    return true;
}
