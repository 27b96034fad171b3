/* A stream gets its bends by being halved. The first halvings bend its valley too; later ones only
 * the channel, which meanders if the floor has room. A halving depends on the stretch alone, so a
 * closer look only adds smaller bends, and the water's height at a point never changes. */
#include "planet/crop/ground/tract.h"

#define VALLEY_SWAY 0.16f /* how far a middle may move aside, for the stretch's length */
#define GULLY_SWAY 0.22f
#define CHANNEL_SWAY 0.16f
#define MEANDER_SWAY 0.7f
#define RIPPLE_SWAY 0.1f  /* within a meander */
#define SHUNNING 0.3      /* and to go round a place */
#define WANDER 1.4        /* no part strays further from the middle, likewise */
#define VALLEY_PIECE 1.6f /* half-widths of its floor, that a straight piece of a valley spans */
#define SHORTEST_PIECE 300.0f
#define PIECES 16     /* to a spacing, if that makes them shorter, and the cells can show it */
#define PIECE_CELLS 4 /* and more for wide cells, where most valleys are small */
#define MEANDER 24.0f /* half-widths of the channel, in the shortest meander */
#define SHORTEST_MEANDER 40.0f
#define MEANDER_CELLS 6.0f   /* shorter ones would show as the teeth of a saw */
#define MEANDER_GRADE 0.012f /* steeper streams run straight */
#define FLOW_WIDTH 2.6f      /* metres of half-width, for the root of the flow */
#define NARROWEST 0.35f
#define BANK_WIDTHS 1.0f /* half-widths of the channel over which its banks meet the ground */
#define NARROWEST_BANK 9.0f
#define BANK_CELLS 1.3f

wg_heading wg_heading_along(wg_vec3 way)
{
    way = wg_vec3_unit(way);
    return (wg_heading){(float)way.x, (float)way.y, (float)way.z};
}

static wg_vec3 way_of(wg_heading heading)
{
    return (wg_vec3){heading.x, heading.y, heading.z};
}

float wg_channel_half_width(float flow)
{
    return WG_MAX(FLOW_WIDTH * sqrtf(flow), NARROWEST);
}

static float channel_reach(const wg_landscape *landscape, float half_width)
{
    return half_width +
           WG_MAX(BANK_WIDTHS * half_width + NARROWEST_BANK, BANK_CELLS * (float)landscape->cell);
}

static float meander_length(const wg_stream *stream)
{
    return WG_MAX(MEANDER * wg_channel_half_width(stream->flow), SHORTEST_MEANDER);
}

/* Only once: the halves are nearly as long, and would go on turning the same way, into curls. */
static bool meanders_now(const wg_stream *stream)
{
    float meander = meander_length(stream);
    return stream->carved && stream->side != 0 && stream->length >= meander &&
           stream->length < 2 * meander;
}

/* How far the middle moves aside, and how much of the ends' headings it feels. */
static float sway_of(const wg_stream *stream, float *stiffness)
{
    float luck = 2 * wg_luck(stream->seed, 0) - 1, length = stream->length;
    if (!stream->carved)
        return (length < SHORTEST_PIECE ? GULLY_SWAY : VALLEY_SWAY) * length * luck;
    float half_width = wg_channel_half_width(stream->flow), meander = meander_length(stream);
    float room = WG_MAX(WG_MIN(stream->upper.floor, stream->lower.floor) - half_width, 0.0f);
    if (meanders_now(stream)) {
        float grade = (stream->upper.height - stream->lower.height) / length;
        return stream->side * (0.4f + 0.6f * luck) * WG_MIN(MEANDER_SWAY * length, 0.8f * room) *
               wg_smoothstep(2 * MEANDER_GRADE, MEANDER_GRADE, grade);
    }
    if (length >= 2 * meander)
        return luck * WG_MIN(CHANNEL_SWAY * length, room / 4);
    *stiffness = 1;
    return length > meander / 4 ? WG_CLAMP(RIPPLE_SWAY * length * luck, -room, room) : 0;
}

static wg_stream_end find_middle(const wg_tract *tract, const wg_stream *stream)
{
    const wg_landscape *landscape = tract->landscape;
    const wg_stream_end *upper = &stream->upper, *lower = &stream->lower;
    float stiffness = 0.8f, sway = sway_of(stream, &stiffness) * WG_MIN(landscape->detail, 1);
    double length = stream->length;
    wg_vec3 chord = wg_vec3_sub(lower->at, upper->at);
    wg_vec3 at = wg_vec3_between(upper->at, lower->at, 0.5);
    wg_vec3 aside = wg_vec3_scale(wg_vec3_cross(chord, at), sway / (length * landscape->radius));
    wg_vec3 first = way_of(upper->heading), last = way_of(lower->heading);
    at = wg_vec3_add(wg_vec3_add(at, aside),
                     wg_vec3_scale(wg_vec3_sub(first, last), stiffness * length / 8));
    wg_vec3 way = wg_vec3_sub(chord, wg_vec3_scale(wg_vec3_add(first, last), length / 6));
    /* A valley steepens towards its head. */
    float share = stream->carved ? 0.5f : 0.42f + 0.12f * wg_luck(stream->seed, 1);
    float height = wg_lerp(lower->height, upper->height, share);
    float swell = stream->carved ? 1 : 0.55f + 0.9f * wg_luck(stream->seed, 2);
    return (wg_stream_end){
        wg_shun_places(tract, wg_on_surface(landscape, at), stream->flow, SHUNNING * length),
        wg_heading_along(way), WG_CLAMP(height, lower->height, upper->height),
        WG_MIN(swell * (upper->floor + lower->floor) / 2, stream->reach / 2),
        (upper->rank + lower->rank) / 2};
}

static wg_valley valley_of(const wg_landscape *landscape, const wg_stream *stream)
{
    const wg_stream_end *upper = &stream->upper, *lower = &stream->lower;
    float length = WG_MAX(stream->length, 1e-3f), floor = (upper->floor + lower->floor) / 2;
    return (wg_valley){wg_chord_between(lower->at, upper->at, landscape->radius),
                       lower->height,
                       (upper->height - lower->height) / length,
                       lower->floor,
                       (upper->floor - lower->floor) / length,
                       stream->slope,
                       stream->toe,
                       stream->reach,
                       sqrtf(floor * floor + stream->toe * stream->toe) - floor};
}

static bool is_river(const wg_landscape *landscape, const wg_stream *stream)
{
    return landscape->drain && wg_level_has_rivers(landscape, stream->level);
}

typedef struct bending {
    wg_context *context;
    wg_tract *tract;
    double longest, margin;
    bool last; /* there will be no more levels */
    wg_streams bent;
} bending;

static bool add_channel(bending *job, const wg_stream *stream)
{
    const float depth_for_width = 0.22f; /* times the half-width to the power of three quarters */
    const wg_landscape *landscape = job->tract->landscape;
    wg_valley channel = valley_of(landscape, stream);
    channel.floor = wg_channel_half_width(stream->flow);
    channel.flare = 0;
    channel.reach = channel_reach(landscape, channel.floor);
    channel.depth = depth_for_width * sqrtf(channel.floor * sqrtf(channel.floor));
    return WG_PUSH(job->context, job->tract->channels, channel);
}

/* With all its bends, and its valley if that is yet to be made. */
static inline bool may_come_within(const wg_tract *tract, const wg_stream *stream, double margin)
{
    double reach = channel_reach(tract->landscape, wg_channel_half_width(stream->flow)) +
                   (stream->carved ? 0 : stream->reach);
    return wg_area_near(&tract->area, wg_vec3_between(stream->upper.at, stream->lower.at, 0.5),
                        WANDER * stream->length + margin + reach);
}

static bool reaches_within(const wg_tract *tract, const wg_valley *valley, double margin)
{
    return wg_area_near(&tract->area, wg_spot_point(valley->line.from, tract->landscape->radius),
                        valley->line.length + valley->reach + margin);
}

bool wg_copy_streams(wg_context *context, wg_tract *tract, const wg_tract *from, double margin)
{
    for (size_t i = 0; i < from->streams.count; i++)
        if (may_come_within(tract, &from->streams.items[i], margin) &&
            !WG_PUSH(context, tract->streams, from->streams.items[i]))
            return false;
    for (int level = 0; level < from->grown; level++)
        for (size_t i = 0; i < from->valleys[level].count; i++)
            if (reaches_within(tract, &from->valleys[level].items[i], margin) &&
                !WG_PUSH(context, tract->valleys[level], from->valleys[level].items[i]))
                return false;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the length */
static bool bend(bending *job, wg_stream *stream)
{
    const wg_landscape *landscape = job->tract->landscape;
    const wg_area *area = &job->tract->area;
    float half_width = wg_channel_half_width(stream->flow), cell = (float)landscape->cell;
    wg_vec3 middle = wg_vec3_between(stream->upper.at, stream->lower.at, 0.5);
    if (!may_come_within(job->tract, stream, job->margin))
        return true;
    float finest =
        WG_MIN(SHORTEST_PIECE, (float)wg_level_spacing(landscape, stream->level) / PIECES);
    float piece = WG_MAX(VALLEY_PIECE * (stream->upper.floor + stream->lower.floor), finest);
    piece = job->last
                ? WG_MAX(piece, WG_MIN((PIECE_CELLS + cell / PIECE_CELLS) * cell, SHORTEST_PIECE))
                : piece;
    bool too_short = job->last && stream->length <= 2 * cell;
    if (!stream->carved && (stream->length <= piece || too_short)) {
        stream->carved = true;
        if (stream->level < job->tract->levels &&
            wg_area_near(area, middle, stream->length / 2 + stream->reach + job->margin) &&
            !WG_PUSH(job->context, job->tract->valleys[stream->level],
                     valley_of(landscape, stream)))
            return false;
    }
    if (job->last && stream->carved) {
        if (!is_river(landscape, stream))
            return true;
        too_short |= meanders_now(stream) && stream->length < MEANDER_CELLS * cell;
        if (too_short || stream->length <= WG_MAX(1.5f * half_width, SHORTEST_MEANDER / 12))
            return add_channel(job, stream) && WG_PUSH(job->context, job->bent, *stream);
    } else if (stream->length <= job->longest) {
        return WG_PUSH(job->context, job->bent, *stream);
    }
    wg_stream upper = *stream, *lower = stream;
    upper.lower = lower->upper = find_middle(job->tract, stream);
    upper.side = lower->side = meanders_now(stream) ? 0 : upper.side;
    lower->head = false;
    upper.seed = wg_mix(stream->seed + 1);
    lower->seed = wg_mix(stream->seed + 2);
    upper.length = (float)wg_metres_apart(upper.upper.at, upper.lower.at);
    lower->length = (float)wg_metres_apart(lower->upper.at, lower->lower.at);
    return bend(job, &upper) && bend(job, lower);
}

static bool bend_all(bending *job)
{
    wg_streams *streams = &job->tract->streams;
    if (!WG_RESERVE(job->context, job->bent, 2 * streams->count))
        return false;
    for (size_t i = 0; i < streams->count; i++)
        if (!bend(job, &streams->items[i]) || !wg_keep_going(job->context, i))
            return false;
    wg_release(job->context, streams->items);
    *streams = job->bent;
    return true;
}

bool wg_bend_streams(wg_context *context, wg_tract *tract, double longest, double margin)
{
    return bend_all(&(bending){context, tract, longest, margin});
}

/* The rest were only for the net's sake. */
static void keep_near(const wg_tract *tract, wg_valleys *valleys)
{
    size_t kept = 0;
    for (size_t i = 0; i < valleys->count; i++)
        if (reaches_within(tract, &valleys->items[i], 0))
            valleys->items[kept++] = valleys->items[i];
    valleys->count = kept;
}

bool wg_finish_streams(wg_context *context, wg_tract *tract)
{
    for (int level = 0; level < tract->levels; level++)
        keep_near(tract, &tract->valleys[level]);
    return bend_all(&(bending){context, tract, .last = true});
}
