/* A building is seen from above and a little from the south, as walls are, with the sun in the
 * north-west. */
#include "draw/level/roof_shape.h"

#include "base/random.h"

#define STOREY 1.0F      /* high */
#define GROUND_FACE 0.8F /* of the picture that the lowest storey takes */
#define UPPER_FACE 0.46F /* and each of the others */
#define LEAN 0.14F       /* northwards, for each storey above the first */
#define PITCH 0.6F
#define GABLE_RISE 0.42F /* northwards, for each tile from the eave */
#define COURSE 0.45F
#define PARAPET 0.42F
#define EDGE 0.07F
enum { EAST, SOUTH, WEST, NORTH };

static const float slope_light[] = {0.74F, 0.88F, 1.08F, 1.17F};

wg_rectangle wg_raise_roof(wg_roof_shape *roof)
{
    wg_rectangle walls = roof->walls;
    float upper = (float)(roof->storeys - 1), over = roof->form <= WG_ROOF_HIP ? 0.1F : 0;
    float top = walls.top - over - LEAN * upper;
    roof->eaves =
        (wg_rectangle){walls.left - over, top, walls.right + over,
                       fmaxf(walls.bottom - GROUND_FACE - UPPER_FACE * upper, top + 0.5F)};
    float rise = roof->form == WG_ROOF_GABLE && roof->runs_down
                     ? GABLE_RISE * (walls.right - walls.left) / 2
                     : 0;
    return (wg_rectangle){roof->eaves.left, top - rise / 2, roof->eaves.right, walls.bottom};
}

static float part_of(float value)
{
    return value - floorf(value);
}

/* From -1 to 1, for each square of a grid. */
static float speckle(const wg_roof_shape *roof, float x, float y)
{
    uint64_t square = (uint64_t)(int64_t)floorf(x) * UINT16_MAX + (uint64_t)(int64_t)floorf(y);
    return (float)(wg_mix(roof->seed + square) >> 56) / 127.5F - 1;
}

/* How much of a pixel that far inside an edge its dark line covers. */
static float edge_light(float inside, float pixel)
{
    return 1 - 0.42F * wg_saturate((EDGE + pixel - inside) / pixel);
}

static float grain_light(const wg_roof_shape *roof, float up, float along, float pixel)
{
    float clarity = wg_saturate(1.3F - pixel * 4), course = up / COURSE;
    if (roof->grain == WG_GRAIN_SMOOTH)
        return 1 + 0.012F * speckle(roof, along * 1.5F, course);
    if (roof->grain == WG_GRAIN_STRAW)
        return 1 + clarity * (0.055F * speckle(roof, along * 9, course / 2) +
                              0.09F * (0.5F - part_of(course / 2)));
    float tile = along / 0.4F + floorf(course) / 2;
    return 1 + clarity * (0.05F * speckle(roof, tile, course) +
                          (part_of(course) < 0.28F ? -0.11F : 0.04F) -
                          (part_of(tile) < 0.16F && pixel < 0.09F ? 0.07F : 0));
}

static wg_roof_point wall_at(const wg_roof_shape *roof, wg_point at, float eave, float pixel)
{
    wg_rectangle walls = roof->walls;
    float up = walls.bottom - at.y, face = walls.bottom - roof->eaves.bottom;
    float inside = fminf(at.x - walls.left, walls.right - at.x),
          aside = fabsf(part_of(at.x) - 0.5F);
    if (inside < 0)
        return (wg_roof_point){0};
    float in_storey =
        up < GROUND_FACE ? (up - 0.2F) / UPPER_FACE : part_of((up - GROUND_FACE) / UPPER_FACE);
    bool is_door = fabsf(at.x - roof->door) < 0.33F && up < 0.66F;
    bool has_window = inside > 1 && up < face &&
                      fabsf(at.x - roof->door) > (up < GROUND_FACE ? 0.5F : -1) &&
                      speckle(roof, at.x, -1) > (roof->form > WG_ROOF_FLAT ? 0.2F : -0.5F);
    bool in_gable = up > face + 0.1F && up < face + 0.45F && at.y - eave > 0.3F &&
                    fabsf(2 * at.x - walls.left - walls.right) < 0.4F;
    wg_colour colour = roof->wall;
    if (is_door)
        colour = roof->trim;
    else if (in_gable || (has_window && aside < 0.17F && in_storey > 0.2F && in_storey < 0.78F))
        colour = wg_colour_shade(roof->trim, 0.62F);
    float light = 0.86F - 0.26F * wg_saturate(1 - (at.y - eave) / 0.3F);
    return (wg_roof_point){0.02F + STOREY * (float)roof->storeys * fminf(up / face, 1),
                           wg_colour_shade(colour, light * edge_light(fminf(inside, up), pixel)),
                           true};
}

static void add_chimney(const wg_roof_shape *roof, wg_point at, wg_roof_point *point)
{
    wg_rectangle eaves = roof->eaves;
    float along = 0.2F + 0.55F * (float)(roof->seed >> 8 & 255) / 255,
          across = roof->seed & 16 ? 0.33F : 0.62F;
    float x = at.x - wg_lerp(eaves.left, eaves.right, roof->runs_down ? across : along);
    float y = at.y - wg_lerp(eaves.top, eaves.bottom, roof->runs_down ? along : across);
    if (fabsf(x) > 0.26F || y < -0.26F || y > 0.5F || !roof->has_chimney)
        return;
    float light = y > 0.22F ? 0.58F : fabsf(x) < 0.12F && fabsf(y + 0.02F) < 0.11F ? 0.25F : 0.95F;
    *point = (wg_roof_point){point->height + 0.8F, wg_colour_shade(roof->wall, light), true};
}

/* `to` is the distance to each eave. The slope that faces the viewer is the longer. */
static wg_roof_point pitched_at(const wg_roof_shape *roof, wg_point at, const float to[4],
                                float pixel)
{
    bool steep = roof->form == WG_ROOF_SPIRE;
    float tilt = steep ? 0.4F : 0.2F, up = INFINITY, next = INFINITY, inside = INFINITY;
    float squash = steep ? (to[EAST] + to[WEST]) / (to[NORTH] + to[SOUTH]) : 1;
    const float scales[] = {1, squash / (1 + tilt), 1, squash / (1 - tilt)};
    int slope = 0;
    for (int side = 0; side < 4; side++) {
        inside = fminf(inside, to[side]);
        if (roof->form == WG_ROOF_GABLE && side % 2 == roof->runs_down)
            continue;
        float own = to[side] * scales[side];
        next = fminf(next, fmaxf(own, up));
        if (own < up)
            up = own, slope = side;
    }
    float ridge = wg_saturate((0.2F + pixel - (next - up)) / (2 * pixel));
    float along = slope % 2 ? at.x : at.y + (roof->form == WG_ROOF_GABLE ? GABLE_RISE * up : 0);
    float light = wg_lerp(slope_light[slope] * grain_light(roof, up, along, pixel) *
                              (0.95F + 0.035F * fminf(up, 3)),
                          1.2F, 0.7F * ridge);
    wg_roof_point point = {STOREY * (float)roof->storeys + up * PITCH * (steep ? 3 : 1),
                           wg_colour_shade(roof->colour, light * edge_light(inside, pixel))};
    if (!steep)
        add_chimney(roof, at, &point);
    return point;
}

/* A dome, or a turret's cone, in the middle of a flat roof. */
static void crown(const wg_roof_shape *roof, const float to[4], float pixel, wg_roof_point *point)
{
    float radius = fminf(to[EAST] + to[WEST], to[NORTH] + to[SOUTH] + 0.6F) * 0.43F;
    float x = (to[WEST] - to[EAST]) / 2 / radius, y = (to[NORTH] - to[SOUTH]) / 2 / radius;
    float out = sqrtf(x * x + y * y), cover = wg_saturate((1 - out) * radius / pixel + 0.5F);
    if (cover <= 0)
        return;
    bool is_dome = roof->form == WG_ROOF_DOME;
    float rise = is_dome ? sqrtf(wg_saturate(1 - out * out)) : 1.8F * wg_saturate(1 - out);
    y += is_dome ? 0 : 0.3F * (1 - out);
    float sunward = -(x + y) * (is_dome ? 0.3F : 0.22F / (sqrtf(x * x + y * y) + 0.02F));
    float light =
        (0.95F + sunward) * (is_dome ? 1 : grain_light(roof, (1 - out) * radius, 0.2F, pixel));
    wg_colour colour = wg_colour_shade(roof->colour, light * edge_light((1 - out) * radius, pixel));
    point->colour = wg_colour_mix(point->colour, colour, cover);
    point->height += 0.4F + rise * radius;
}

static wg_roof_point flat_at(const wg_roof_shape *roof, wg_point at, const float to[4], float pixel)
{
    float across = fminf(to[EAST], to[WEST]), down = fminf(to[NORTH], to[SOUTH]),
          inside = fminf(across, down);
    bool crowned = roof->form == WG_ROOF_DOME || roof->form == WG_ROOF_TURRET;
    bool embattled = roof->form >= WG_ROOF_TURRET;
    bool is_gap = embattled && part_of((fmaxf(across, down) + 0.05F) / 0.95F) > 0.62F;
    wg_colour colour = crowned ? roof->wall : roof->colour;
    wg_roof_point point = {STOREY * (float)roof->storeys};
    float light = embattled ? 0.8F + 0.04F * speckle(roof, at.x * 2, at.y * 2)
                            : 0.95F + 0.012F * speckle(roof, at.x * 2, at.y * 2);
    if (inside < PARAPET && !is_gap) {
        point.height += 0.55F;
        light = 1.1F;
    } else if (inside < PARAPET) {
        light = 0.62F;
    } else if (!crowned && fabsf(to[roof->seed & 32 ? WEST : EAST] - 1.4F) < 0.4F &&
               fabsf(to[roof->seed & 64 ? NORTH : SOUTH] - 1.2F) < 0.35F) {
        colour = roof->trim; /* a hatch */
    }
    point.colour = wg_colour_shade(colour, light * edge_light(inside, pixel));
    if (crowned)
        crown(roof, to, pixel, &point);
    return point;
}

wg_roof_point wg_roof_at(const wg_roof_shape *roof, wg_point at, float pixel)
{
    wg_rectangle eaves = roof->eaves;
    float to[4] = {eaves.right - at.x, eaves.bottom - at.y, at.x - eaves.left, at.y - eaves.top};
    if (to[EAST] < 0 || to[WEST] < 0 || at.y > roof->walls.bottom)
        return (wg_roof_point){0};
    if (roof->form == WG_ROOF_GABLE && roof->runs_down) {
        float rise = GABLE_RISE * fminf(to[EAST], to[WEST]);
        to[SOUTH] -= rise, to[NORTH] += rise / 2;
    }
    if (to[NORTH] < 0)
        return (wg_roof_point){0};
    if (to[SOUTH] < 0)
        return wall_at(roof, at, at.y + to[SOUTH], pixel);
    bool is_pitched = roof->form <= WG_ROOF_HIP || roof->form == WG_ROOF_SPIRE;
    wg_roof_point point =
        is_pitched ? pitched_at(roof, at, to, pixel) : flat_at(roof, at, to, pixel);
    point.height = fminf(point.height, WG_TALLEST_ROOF);
    return point;
}
