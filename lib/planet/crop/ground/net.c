/* The net of streams. Level 0 is the planet's rivers. Each later level strews springs a third as
 * far apart, and joins each to the net by the steepest way down; those that are out of reach then
 * join the new streams. A spring lies part of the way from its stream's mouth up to the uplands, so
 * water never climbs, and each level cuts a share of what the last has left. */
#include "planet/crop/ground/tract.h"

#include "world/planet.h"

/* In spacings of the level. */
#define LINK 1.5          /* the longest stream */
#define LINK_SPREAD 1.25  /* the furthest that its bends stray from its spring, in links */
#define JOIN_SPACING 0.75 /* between the points where streams may join */
#define CROWDED 0.52      /* no spring lies nearer to the net */
#define VALLEY_REACH 1.15f
#define GULLY_REACH 0.8f
#define SPRING_JITTER 0.9

#define SAME_WAY 0.88          /* the cosine between two streams that would tangle */
#define WIDEST_HEEDING 12000.0 /* metres between the streams of a level that heeds features */
#define STREAM_CLIMB 0.15f     /* of the way up to the uplands, in a spacing */
#define GULLY_CLIMB 0.6f
#define STEEPEST_STREAM 0.55f /* beside the slope of the side that it runs down */
#define STEEPEST_GULLY 0.92f
#define FLOOR_GRADE 0.004f  /* of a stream that crosses a level floor */
#define GULLY_LENGTH 400.0f /* metres, and as many again for each metre of relief */
#define GULLY_RELIEF 0.5f
#define HEADROOM 0.95f /* of a side's slope, that is sure to be there */
#define STEEPEST_SIDE 0.7f
#define HALF_SLOPE_RELIEF 750.0f
/* Metres of half-width, for the root of the square kilometres drained. */
#define FLOOR_FOR_AREA 5.5f
#define WIDEST_FLOOR 3000.0f

enum { ROUNDS = 3 };

/* Springs must be right this far out, if the net must be right out to `margin`. */
static double spring_margin(const wg_landscape *landscape, int level, double margin)
{
    double spacing = wg_level_spacing(landscape, level);
    return WG_MAX(margin, 2 * landscape->cell) + VALLEY_REACH * spacing +
           LINK_SPREAD * LINK * spacing;
}

/* How far out the streams of this level and the coarser ones must be right. */
static double stream_margin(const wg_tract *tract, int level)
{
    double margin = 0;
    for (int finer = tract->levels - 1; finer > level; finer--)
        margin = spring_margin(tract->landscape, finer, margin) +
                 ROUNDS * LINK * wg_level_spacing(tract->landscape, finer);
    return margin;
}

/* Features are small, and a coarser level's margin would hold very many. */
static bool heeds_features(const wg_landscape *landscape, int level)
{
    return wg_level_spacing(landscape, level) <= WIDEST_HEEDING;
}

double wg_net_margin(const wg_tract *tract, bool heeding)
{
    int level = 0;
    while (heeding && level + 1 < tract->levels && !heeds_features(tract->landscape, level + 1))
        level++;
    return stream_margin(tract, level);
}

/* A stream cuts deep if it is long beside the slopes that it runs down. A gully, for which this is
 * near 1, only scores them. */
static float gully_share(const float *field, float spacing)
{
    float length = GULLY_RELIEF * field[WG_COUNTRY_RELIEF] + GULLY_LENGTH;
    return length * length / (length * length + spacing * spacing);
}

float wg_shape_valley(const wg_landscape *landscape, const float *field, float relief,
                      float square_km, wg_stream *stream)
{
    float spacing = (float)wg_level_spacing(landscape, stream->level);
    float glacial = field[WG_COUNTRY_GLACIAL] * (1 - gully_share(field, spacing));
    float steep = relief / (relief + HALF_SLOPE_RELIEF), luck = wg_luck(stream->seed, 3);
    float floor = FLOOR_FOR_AREA * sqrtf(square_km) * (0.4f + 1.2f * luck) *
                  (0.6f + 3.5f * (1 - steep) * (1 - steep) + 1.3f * glacial) *
                  (1 - 0.7f * field[WG_COUNTRY_MESA]);
    floor = WG_MIN(floor, WG_MIN(WIDEST_FLOOR, spacing / 7) * (0.6f + 0.4f * luck));
    floor = WG_MAX(floor, 1.5f * wg_channel_half_width(stream->flow));
    stream->slope = (0.01f + STEEPEST_SIDE * steep) * (0.85f + 0.3f * wg_luck(stream->seed, 4)) *
                    (1 + 0.25f * field[WG_COUNTRY_GLACIAL] + 2.2f * field[WG_COUNTRY_MESA]);
    stream->toe = floor * (1 + 1.5f * glacial) + spacing * 0.04f * glacial;
    stream->toe = WG_MIN(stream->toe, spacing / 4);
    stream->reach =
        WG_MIN(wg_lerp(VALLEY_REACH, GULLY_REACH, gully_share(field, spacing)) * spacing,
               2 * (floor + stream->toe) + 1.8f * (relief + 20) / stream->slope);
    stream->side = luck < 0.5f ? 1 : -1;
    return WG_MIN(floor, stream->reach / 2);
}

/* A point where a stream may be joined, from the middle of the area. */
typedef struct junction {
    wg_vec3 at;
    wg_heading heading;
    float height, floor, toe, slope;
    bool closed, head;
    uint32_t stream; /* whose upper end it is */
} junction;

/* Junctions, sorted into squares a link wide. */
typedef struct junctions {
    const wg_area *area;
    double side;
    int columns, rows;
    uint32_t *first;
    junction *items;
} junctions;

static int square_of(const junctions *index, wg_vec3 point)
{
    int column = (int)(wg_vec3_dot(point, index->area->right) / index->side + index->columns / 2.0);
    int row = (int)(wg_vec3_dot(point, index->area->ahead) / index->side + index->rows / 2.0);
    return WG_CLAMP(row, 1, index->rows - 2) * index->columns +
           WG_CLAMP(column, 1, index->columns - 2);
}

typedef junction junction_reader(const void *items, size_t index);

static inline bool index_points(wg_context *context, const wg_area *area, junction_reader *read,
                                const void *items, size_t first, size_t end, double link,
                                double margin, junctions *index)
{
    *index = (junctions){area, link, 2 * (int)((area->half_width + margin) / link) + 4,
                         2 * (int)((area->half_length + margin) / link) + 4};
    size_t squares = (size_t)index->columns * (size_t)index->rows;
    index->first = WG_NEW(context, uint32_t, squares + 2);
    index->items = WG_NEW(context, junction, end - first);
    if (!index->first || !index->items)
        return false;
    for (size_t i = first; i < end; i++)
        index->first[square_of(index, read(items, i).at) + 2]++;
    for (size_t square = 2; square < squares + 2; square++)
        index->first[square] += index->first[square - 1];
    for (size_t i = first; i < end; i++) {
        junction point = read(items, i);
        index->items[index->first[square_of(index, point.at) + 1]++] = point;
    }
    return true;
}

static junction upper_end(const void *items, size_t index)
{
    const wg_stream *stream = (const wg_stream *)items + index;
    const wg_stream_end *end = &stream->upper;
    return (junction){end->at,       end->heading,   end->height,  end->floor,     stream->toe,
                      stream->slope, stream->closed, stream->head, (uint32_t)index};
}

static bool index_junctions(wg_context *context, const wg_tract *tract, size_t first_stream,
                            double link, double margin, junctions *index)
{
    return index_points(context, &tract->area, upper_end, tract->streams.items, first_stream,
                        tract->streams.count, link, margin, index);
}

typedef struct spring {
    wg_vec3 at;
    uint64_t seed;
    float upland;  /* the height there, before any valley */
    float ceiling; /* and after the widest */
    float hard;
    wg_countryside country;
} spring;

typedef WG_ARRAY(spring) springs;

static junction spring_point(const void *items, size_t index)
{
    return (junction){((const spring *)items)[index].at};
}

/* Whether another spring lies on the way to the mouth. The two streams would run side by side and
 * cross, at different heights, so the further waits to join the nearer. */
static bool is_behind_spring(const junctions *others, wg_vec3 source, wg_vec3 mouth, double spacing)
{
    wg_vec3 way = wg_vec3_sub(source, mouth);
    double length = wg_vec3_length(way);
    int square = square_of(others, source);
    for (int row = square - others->columns; row <= square + others->columns;
         row += others->columns)
        for (uint32_t i = others->first[row - 1]; i < others->first[row + 2]; i++) {
            wg_vec3 other = wg_vec3_sub(others->items[i].at, mouth);
            double nearer = wg_vec3_length(other);
            if (nearer < length && nearer > CROWDED * spacing &&
                wg_vec3_dot(other, way) > SAME_WAY * nearer * length)
                return true;
        }
    return false;
}

enum { NO_JUNCTION = -1, TOO_CROWDED = -2 };

/* The stream to join: near, low, and flowing away from the spring, but not from right beside it. */
static int64_t choose_junction(const junctions *index, const spring *source, float spacing)
{
    const float downstream_pull = 0.3f, crowded = (float)CROWDED * spacing;
    int square = square_of(index, source->at);
    int64_t best = NO_JUNCTION;
    float steepest = 0, link = (float)index->side;
    for (int row = square - index->columns; row <= square + index->columns; row += index->columns)
        for (uint32_t i = index->first[row - 1]; i < index->first[row + 2]; i++) {
            const junction *to = &index->items[i];
            float x = (float)(to->at.x - source->at.x), y = (float)(to->at.y - source->at.y),
                  z = (float)(to->at.z - source->at.z), square_length = x * x + y * y + z * z;
            if (square_length > link * link)
                continue;
            float length = sqrtf(square_length);
            if (length < crowded + to->floor / 2 || length < 1.2f * to->floor)
                return TOO_CROWDED;
            float downstream = x * to->heading.x + y * to->heading.y + z * to->heading.z;
            bool alongside =
                spacing >= WG_RIVER_SPACING && !to->head && downstream > (float)SAME_WAY * length;
            if (to->closed || alongside || to->height >= source->ceiling)
                continue;
            float cost = length - downstream_pull * downstream;
            float steepness = (source->upland - to->height) / cost;
            if (steepness > steepest) {
                steepest = steepness;
                best = to->stream;
            }
        }
    return best;
}

/* The heights that a new stream may have at a point: it must not run above the side of a valley
 * that is there, nor cut the ground from under that valley's stream. */
static void narrow_heights(const junctions *index, wg_vec3 point, float link, float slope,
                           float *low, float *high)
{
    int square = square_of(index, point);
    for (int row = square - index->columns; row <= square + index->columns; row += index->columns)
        for (uint32_t i = index->first[row - 1]; i < index->first[row + 2]; i++) {
            const junction *near = &index->items[i];
            float length = (float)wg_metres_apart(near->at, point);
            if (length > link)
                continue;
            float side = WG_MAX(length - near->floor - near->toe / 3, 0.0f);
            *high = WG_MIN(*high, near->height + HEADROOM * near->slope * side);
            *low = WG_MAX(*low, near->height - HEADROOM * slope * length);
        }
}

/* Moves a spring's rise above its mouth within those bounds; false if it cannot be done. */
static bool fit_rise(const junctions *index, const wg_stream *stream, wg_vec3 from, float *rise)
{
    float base = stream->lower.height, low = base, high = WG_HIGHEST;
    float middle_low = base, middle_high = WG_HIGHEST, link = (float)index->side;
    narrow_heights(index, from, link, stream->slope, &low, &high);
    narrow_heights(index, wg_vec3_between(from, stream->lower.at, 0.5), link / 2, stream->slope,
                   &middle_low, &middle_high);
    low = WG_MAX(low - base, 2 * (middle_low - base));
    high = WG_MIN(high - base, 2 * (middle_high - base));
    *rise = WG_CLAMP(*rise, low, high);
    return low <= high;
}

static bool crosses_volcano(const wg_tract *tract, wg_vec3 from, wg_vec3 to)
{
    const double core = 0.4; /* of its reach */
    for (size_t i = 0; i < WG_MIN(tract->landforms, tract->features.count); i++) {
        const wg_feature *feature = &tract->features.items[i];
        if (feature->kind == WG_VOLCANO &&
            wg_metres_from_line(wg_spot_point(feature->line.from, tract->landscape->radius), from,
                                to) < core * feature->reach)
            return true;
    }
    return false;
}

/* The ground along a road is at the floors' height, so a higher stream would cross it on a dyke. */
static bool dams_road(const wg_tract *tract, const spring *source, const wg_stream_end *mouth,
                      float rise)
{
    const float highest_crossing = 10, verge = 200; /* metres */
    if (mouth->height + rise / 2 < source->country.field[WG_COUNTRY_FLOOR] + highest_crossing)
        return false;
    for (size_t i = tract->landforms; i < tract->features.count; i++) {
        const wg_feature *road = &tract->features.items[i];
        if (road->kind == WG_ROAD &&
            wg_metres_from_line(wg_spot_point(road->line.from, tract->landscape->radius),
                                source->at, mouth->at) < road->line.length / 2 + verge)
            return true;
    }
    return false;
}

static float runoff_at(const wg_countryside *country)
{
    return WG_USUAL_RUNOFF * (1.02f - WG_MIN(country->field[WG_COUNTRY_DESERT], 1));
}

static bool add_tributary(wg_context *context, wg_tract *tract, int level, int round,
                          const junctions *all, const spring *source, uint32_t joined)
{
    const wg_landscape *landscape = tract->landscape;
    const wg_stream *trunk = &tract->streams.items[joined];
    const float *field = source->country.field;
    float spacing = (float)wg_level_spacing(landscape, level);
    float square_km =
        7e-6f * spacing * spacing * (0.6f + 0.8f * wg_luck(source->seed, 7)) / (float)round;
    wg_stream stream = {
        .seed = source->seed, .level = (uint8_t)level, .head = true, .lower = trunk->upper};
    stream.flow = WG_MIN(runoff_at(&source->country) * square_km, 0.7f * trunk->flow);
    float floor = wg_shape_valley(
        landscape, field, (source->upland - stream.lower.height + field[WG_COUNTRY_RELIEF]) / 2,
        square_km, &stream);
    float length = (float)wg_metres_apart(source->at, stream.lower.at);
    wg_vec3 way = wg_vec3_scale(wg_vec3_sub(stream.lower.at, source->at), 1 / length);
    wg_heading onward = stream.lower.heading;
    float cosine = (float)(way.x * onward.x + way.y * onward.y + way.z * onward.z);
    /* Beside its trunk it climbs only as it draws away; past the trunk's head, it climbs on. */
    float gully = wg_lerp(gully_share(field, spacing), 1, 0.6f * source->hard);
    float sine = trunk->head ? 1 : sqrtf(WG_MAX(1 - cosine * cosine, 0.35f));
    sine = wg_lerp(sine, 1, gully);
    float wide = stream.lower.floor, toe = trunk->toe, out = WG_MAX(length * sine, wide);
    float flat = trunk->head ? 0 : WG_MIN((wide + 0.4f * toe) / sine, 0.75f * length),
          open = length - flat;
    float side = trunk->slope * (sqrtf(out * out + toe * toe) - sqrtf(wide * wide + toe * toe));
    float luck = wg_luck(source->seed, 8);
    float climb = wg_lerp(STREAM_CLIMB, GULLY_CLIMB, gully) * (0.6f + 0.8f * luck) * open /
                      spacing * (1 - 0.5f * field[WG_COUNTRY_MESA]) +
                  0.27f * source->hard;
    float rise =
        WG_MIN(WG_MIN(climb, 0.9f) * (source->upland - stream.lower.height),
               side * wg_lerp(STEEPEST_STREAM, STEEPEST_GULLY, gully) * (0.9f + 0.2f * luck));
    rise = WG_MIN(rise, HEADROOM * (source->ceiling - stream.lower.height));
    if (spacing >= WG_RIVER_SPACING && (crosses_volcano(tract, source->at, stream.lower.at) ||
                                        dams_road(tract, source, &stream.lower, rise) ||
                                        !fit_rise(all, &stream, source->at, &rise)))
        return true;
    stream.upper = (wg_stream_end){source->at, wg_heading_along(way), stream.lower.height + rise,
                                   0.75f * floor, 2};
    stream.lower.heading = wg_heading_along(
        wg_vec3_add(wg_vec3_scale(way, 3), (wg_vec3){onward.x, onward.y, onward.z}));
    stream.lower.floor = trunk->head ? WG_MIN((floor + wide) / 2, stream.reach / 2) : floor;
    stream.lower.rank = 0;
    stream.length = length;
    if (flat > 0.1f * length) { /* It crosses the floor before it climbs. */
        /* Faster than its trunk, which it may meet early in a meander and must not lie below. */
        float grade = FLOOR_GRADE + 2 * (trunk->upper.height - trunk->lower.height) /
                                        WG_MAX(trunk->length, 1.0f) * WG_MAX(cosine, 0.0f);
        wg_stream crossing = stream;
        crossing.upper = (wg_stream_end){
            wg_on_surface(landscape, wg_vec3_between(stream.lower.at, source->at, flat / length)),
            stream.upper.heading, stream.lower.height + WG_MIN(grade * flat, rise / 2), floor, 1};
        crossing.length = flat;
        crossing.seed = wg_mix(stream.seed);
        crossing.closed = true;
        crossing.head = false;
        stream.lower = crossing.upper;
        stream.length = open;
        if (!WG_PUSH(context, tract->streams, crossing))
            return false;
    }
    return WG_PUSH(context, tract->streams, stream);
}

/* Few springs rise on a volcano or among dunes, and small ones are rare on rock that ice has
 * scoured, that is hard or that swallows water. */
static bool is_barren(const wg_ground_block *block, size_t i, uint64_t seed, float spacing)
{
    float small = wg_smoothstep(2200, 800, spacing), mesa = block->field[WG_COUNTRY_MESA][i];
    float bare = small * WG_MAX(0.68f * block->field[WG_COUNTRY_GLACIAL][i],
                                block->field[WG_COUNTRY_KARST][i]);
    bare = WG_MAX(bare, 0.72f * mesa * wg_smoothstep(8000, 2500, spacing));
    bare = WG_MAX(bare, 0.2f * block->hard[i] * (1 - small));
    return block->shore[i] <= 0 || block->field[WG_COUNTRY_LAKE][i] > 0.6f || block->ash[i] > 0 ||
           block->built[i] > 0 || block->aside[i] < 0.5f ||
           WG_MAX(bare, 2 * block->sand[i]) > wg_luck(seed, 9);
}

static bool find_springs(wg_context *context, wg_tract *tract, int level, double margin,
                         wg_ground_block *block, springs *found)
{
    const wg_landscape *landscape = tract->landscape;
    float spacing = (float)wg_level_spacing(landscape, level);
    wg_strewn_list points = {0};
    if (!wg_strew(context, &tract->area, landscape->radius, margin,
                  landscape->cube.size * wg_level_parts(level),
                  wg_seed_item(wg_seed_name(landscape->seed, "springs"), (uint64_t)level),
                  SPRING_JITTER, &points) ||
        !WG_RESERVE(context, *found, points.count))
        return false;
    found->count = 0;
    for (size_t first = 0; first < points.count; first += WG_BLOCK) {
        const wg_strewn *point = points.items + first;
        block->count = 0;
        for (size_t i = 0; i < WG_MIN(points.count - first, WG_BLOCK); i++)
            wg_block_add(tract, point[i].at, point[i].place, block);
        float uncut[WG_BLOCK], *upland = spacing >= WG_RIVER_SPACING ? uncut : block->ground;
        if (!wg_block_uplands(context, tract, &tract->net_grain, block,
                              upland == uncut ? uncut : NULL))
            return false;
        for (size_t i = 0; i < block->count; i++) {
            if (is_barren(block, i, point[i].seed, spacing))
                continue;
            spring *source = &found->items[found->count++];
            *source =
                (spring){point[i].at, point[i].seed, upland[i], block->ground[i], block->hard[i]};
            for (int field = 0; field < WG_COUNTRY_FIELDS; field++)
                source->country.field[field] = block->field[field][i];
        }
    }
    wg_release(context, points.items);
    return wg_progress(context, NULL, 0, 0);
}

/* Joins those springs within the margin that can to the streams from `first` on. Springs must be
 * right a link further out. */
static bool join_springs(wg_context *context, wg_tract *tract, int level, int round, size_t first,
                         double margin, springs *waiting)
{
    double spacing = wg_level_spacing(tract->landscape, level), link = LINK * spacing;
    bool wet = spacing >= WG_RIVER_SPACING;
    junctions index, all = {0}, others = {0};
    if (!index_junctions(context, tract, first, link, margin, &index) ||
        (wet && (!index_junctions(context, tract, 0, link, margin, &all) ||
                 !index_points(context, &tract->area, spring_point, waiting->items, 0,
                               waiting->count, link, margin, &others))))
        return false;
    size_t left = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        const spring *source = &waiting->items[i];
        int64_t joined = wg_area_near(&tract->area, source->at, margin)
                             ? choose_junction(&index, source, (float)spacing)
                             : TOO_CROWDED;
        if (joined == NO_JUNCTION ||
            (joined >= 0 && wet &&
             is_behind_spring(&others, source->at, tract->streams.items[joined].upper.at, spacing)))
            waiting->items[left++] = *source;
        else if (joined >= 0 &&
                 !add_tributary(context, tract, level, round, &all, source, (uint32_t)joined))
            return false;
    }
    waiting->count = left;
    void *const done[] = {index.first, index.items,  all.first,
                          all.items,   others.first, others.items};
    for (size_t i = 0; i < WG_COUNT(done); i++)
        wg_release(context, done[i]);
    return true;
}

static bool add_level(wg_context *context, wg_tract *tract, int level, wg_ground_block *block,
                      springs *waiting)
{
    double spacing = wg_level_spacing(tract->landscape, level), link = LINK * spacing;
    double margin = spring_margin(tract->landscape, level, stream_margin(tract, level));
    int links =
        spacing >= WG_RIVER_SPACING ? ROUNDS : ROUNDS - 1; /* gullies heed no other spring */
    if (!wg_bend_streams(context, tract, JOIN_SPACING * spacing, margin + ROUNDS * link) ||
        !find_springs(context, tract, level, margin + links * link, block, waiting))
        return false;
    size_t first = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        size_t before = tract->streams.count;
        if (!join_springs(context, tract, level, round, first, margin + (ROUNDS - round) * link,
                          waiting))
            return false;
        first = before;
    }
    return true;
}

bool wg_grow_net(wg_context *context, wg_tract *tract, int levels)
{
    const wg_landscape *landscape = tract->landscape;
    if (!landscape->drain && landscape->detail * landscape->resolved == 0)
        return true;
    springs waiting = {0};
    wg_ground_block *block = WG_NEW(context, wg_ground_block, 1);
    double margin =
        WG_MAX(stream_margin(tract, 0), 2 * landscape->cell) + VALLEY_REACH * landscape->spacing;
    if (!block || (tract->grown == 0 && !wg_add_rivers(context, tract, margin)))
        return false;
    size_t features = tract->features.count;
    for (tract->grown = WG_MAX(tract->grown, 1); tract->grown < levels; tract->grown++) {
        tract->features.count = heeds_features(landscape, tract->grown) ? features : 0;
        if (!add_level(context, tract, tract->grown, block, &waiting))
            return false;
    }
    tract->features.count = features;
    wg_release(context, waiting.items);
    wg_release(context, block);
    return true;
}

bool wg_inherit_net(wg_context *context, wg_tract *tract, const wg_tract *wider)
{
    tract->grown = wider->grown;
    return wg_copy_streams(context, tract, wider, stream_margin(tract, wider->grown - 1));
}
