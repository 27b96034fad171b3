/* Applies a kit's patches, fringes and scatters.
 *
 * Early rules cover the ground between the pieces, before there are passages. Late rules, and a
 * piece's own, dress a level that is already joined up, so they pass over any tile whose change
 * would part its neighbours or make a pocket, under any kind of travel. */
#include "level/tiles/build.h"
#include "space/grid.h"
#include "space/noise.h"
#include "space/translate.h"

#include <stdlib.h>
#include <string.h>

#define NOISE_DEVIATION 0.34 /* of a patch's three octaves */
enum { CLEARING_LIMIT = 32 /* tiles */ };
#define SCALE_TO_PITCH 4.3 /* of a patch, against the tiles between the points of its noise */
enum { WIDEST_PITCH = 4 };
enum { SPARSE_SHARE = 8 /* percent: up to this, a scatter leaps from one tile to the next */ };

typedef struct painter {
    wg_build *build;
    wg_rect area;
    uint32_t zone; /* the only piece to touch, or 0 */
    bool late;
    uint64_t seed;
    uint8_t *mask;
    uint32_t *squared; /* distances, for a fringe */
    uint8_t *clearing; /* quarter tiles to the nearest piece, once a rule has asked */
    int *columns;      /* of the row's tiles that the rule may change */
    float *x, *y, *z, *noise;
    float *lattice[2]; /* the noise along two rows of points that are some tiles apart */
    int lattice_row[2];
} painter;

bool wg_keeps_ways(const wg_build *build, int x, int y, wg_travel travel, bool opens)
{
    bool open[8];
    for (int i = 0; i < 8; i++)
        open[i] = wg_on_level(build, x + wg_heading_x[i], y + wg_heading_y[i]) &&
                  wg_is_passable(
                      wg_class_at(build, wg_cell(build, x + wg_heading_x[i], y + wg_heading_y[i])),
                      travel);
    int sides = 0, links = 0;
    for (int i = 0; i < 8; i += 2) {
        sides += open[i];
        links += open[i] && open[i + 1] && open[(i + 2) % 8];
    }
    return opens ? sides > 0 : sides - links <= 1;
}

/* The slow test, for a tile of a piece that the quick one would spare: whether its passable
 * neighbours can still reach each other inside the piece. */
static bool has_way_round(const painter *job, int x, int y, wg_travel travel)
{
    const wg_build *build = job->build;
    wg_rect area = job->area;
    size_t count = 0, wanted = 0;
    memset(job->mask, 0, (size_t)area.width * (size_t)area.height);
    job->mask[(y - area.top) * area.width + x - area.left] = 1;
    for (size_t next = 0; next <= count; next++) {
        uint32_t from = next ? job->squared[next - 1] : 0;
        int from_x = next ? area.left + (int)from % area.width : x;
        int from_y = next ? area.top + (int)from / area.width : y;
        for (int side = 0; side < 4; side++) {
            int to_x = from_x + wg_side_x[side], to_y = from_y + wg_side_y[side];
            size_t cell = wg_cell(build, to_x, to_y);
            int to = (to_y - area.top) * area.width + to_x - area.left;
            if (!wg_is_passable(wg_class_at(build, cell), travel))
                continue;
            wanted += !next;
            if (build->zone[cell] != job->zone || job->mask[to] || (!next && count))
                continue;
            job->mask[to] = 1;
            job->squared[count++] = (uint32_t)to;
            if (abs(to_x - x) + abs(to_y - y) == 1 && next && !--wanted)
                return true;
        }
        if (!next && count)
            wanted--;
    }
    return false;
}

static bool is_by_wall(const wg_build *build, int x, int y, uint8_t own)
{
    for (int i = 0; i < 8; i++) {
        size_t cell = wg_cell(build, x + wg_heading_x[i], y + wg_heading_y[i]);
        if (build->tile[cell] != own && wg_class_at(build, cell) == WG_BLOCKED)
            return true;
    }
    return false;
}

static void change_with_care(const painter *job, int x, int y, const wg_rule *rule)
{
    uint8_t glyph = rule->glyph;
    bool thorough = job->zone && rule->kind == WG_RULE_PATCH;
    wg_build *build = job->build;
    size_t cell = wg_cell(build, x, y);
    wg_class from = wg_class_at(build, cell), to = build->kit->tiles[glyph].tile_class;
    if (from != to) {
        if (build->flags[cell] & WG_KEPT ||
            (to != WG_FLOOR && from == WG_FLOOR && build->flags[cell] & WG_WAY))
            return;
        /* A pool leaves a ledge, or the last way past it would be a ruled line across it. */
        if (thorough && rule->centred && from == WG_FLOOR && is_by_wall(build, x, y, glyph))
            return;
        for (wg_travel travel = WG_WALK; travel <= WG_SWIM; travel++)
            if (wg_is_passable(from, travel) != wg_is_passable(to, travel) &&
                !wg_keeps_ways(build, x, y, travel, wg_is_passable(to, travel)) &&
                !(thorough && wg_is_passable(from, travel) && has_way_round(job, x, y, travel)))
                return;
        uint32_t zone = build->zone[cell];
        if (zone && build->placed.items[zone - 1].corner_count)
            return;
    }
    build->tile[cell] = glyph;
}

static inline void change(const painter *job, int x, int y, const wg_rule *rule)
{
    if (job->late)
        change_with_care(job, x, y, rule);
    else
        job->build->tile[wg_cell(job->build, x, y)] = rule->glyph;
}

static inline bool may_change(const painter *job, const wg_rule *rule, size_t cell)
{
    const wg_build *build = job->build;
    return rule->on.has[build->tile[cell]] &
           !(build->flags[cell] & (job->late ? 0 : WG_IN_PIECE | WG_KEPT)) &
           (!job->zone || build->zone[cell] == job->zone);
}

static size_t gather_row(const painter *job, const wg_rule *rule, int y)
{
    const painter own = *job; /* a copy, which no store can change */
    const uint8_t *tile = own.build->tile + wg_cell(own.build, 0, y),
                  *flags = own.build->flags + wg_cell(own.build, 0, y);
    uint8_t barred = own.late ? 0 : WG_IN_PIECE | WG_KEPT;
    size_t count = 0;
    for (int x = own.area.left, end = x + own.area.width; x < end; x++) {
        own.columns[count] = x;
        count += rule->on.has[tile[x]] & !(flags[x] & barred);
    }
    if (!own.zone)
        return count;
    const uint32_t *zone = own.build->zone + wg_cell(own.build, 0, y);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        own.columns[kept] = own.columns[i];
        kept += zone[own.columns[i]] == own.zone;
    }
    return kept;
}

/* From 1 on a piece, to 0 at the rule's reach from any. */
static float nearness(const painter *job, const wg_rule *rule, int x, int y)
{
    if (!job->clearing || rule->reach <= 0)
        return 0;
    return wg_saturate(1 -
                       (float)job->clearing[wg_cell(job->build, x, y)] / 4 / (float)rule->reach);
}

/* The share of a cavern that fills the area which is nearer to its middle than this tile. */
static float off_centre(wg_rect area, int x, int y)
{
    const float fullness = 0.6F; /* of the oval in the area */
    float across = (float)(2 * (x - area.left) + 1 - area.width) / (float)area.width;
    float down = (float)(2 * (y - area.top) + 1 - area.height) / (float)area.height;
    return (across * across + down * down) / fullness;
}

static const float *lattice_row(painter *job, const wg_fractal *field, int row, int pitch)
{
    size_t count = (size_t)(job->build->width / pitch) + 2;
    if (job->lattice_row[row % 2] != row) {
        for (size_t i = 0; i < count; i++)
            job->x[i] = (float)(pitch * (int)i), job->y[i] = (float)(pitch * row);
        wg_fractal_many(job->build->context, field, job->x, job->y, job->z, count,
                        job->lattice[row % 2]);
        job->lattice_row[row % 2] = row;
    }
    return job->lattice[row % 2];
}

/* Each of these lists the row's tiles that the rule may change and whose noise is above the level,
 * with that noise. This one takes the noise at every tile. */
static size_t gather_fine(painter *job, const wg_rule *rule, const wg_fractal *field, int y,
                          float level)
{
    size_t count = gather_row(job, rule, y), kept = 0;
    for (size_t i = 0; i < count; i++)
        job->x[i] = (float)job->columns[i], job->y[i] = (float)y;
    wg_fractal_many(job->build->context, field, job->x, job->y, job->z, count, job->noise);
    for (size_t i = 0; i < count; i++) {
        float noise = rule->centred ? job->noise[i] * 0.3F + level + (float)rule->share / 100 -
                                          off_centre(job->area, job->columns[i], y)
                                    : job->noise[i];
        job->columns[kept] = job->columns[i], job->noise[kept] = noise;
        kept += noise > level;
    }
    return kept;
}

/* This takes it at points some tiles apart, and passes over the stretches between low ones. */
static size_t gather_coarse(painter *job, const wg_rule *rule, const wg_fractal *field, int y,
                            float level, int pitch)
{
    const float *above = lattice_row(job, field, y / pitch, pitch),
                *below = lattice_row(job, field, y / pitch + 1, pitch);
    const painter own = *job; /* a copy, which no store can change */
    size_t count = 0, row = wg_cell(own.build, 0, y);
    float each = 1 / (float)pitch, down = (float)(y % pitch) * each;
    float right = above[0] + (below[0] - above[0]) * down;
    for (int first = 0, point = 1; first < own.area.width; first += pitch, point++) {
        float left = right;
        right = above[point] + (below[point] - above[point]) * down;
        if (WG_MAX(left, right) <= level)
            continue;
        for (int x = first, end = WG_MIN(first + pitch, own.area.width); x < end; x++) {
            float noise = left + (right - left) * each * (float)(x - first);
            own.columns[count] = x, own.noise[count] = noise;
            count += may_change(&own, rule, row + (size_t)x) & (noise > level);
        }
    }
    return count;
}

static void lay_patch(painter *job, const wg_rule *rule, uint64_t seed)
{
    double share = WG_CLAMP(rule->share, 1e-6, 100 - 1e-6);
    /* The logistic curve stands in for the normal distribution. */
    float level = (float)(NOISE_DEVIATION / 1.7 * wg_log((100 - share) / share));
    wg_fractal field = {(uint32_t)seed, 3, (float)(0.6 / rule->scale), 0.5F};
    int pitch =
        job->zone || rule->centred ? 1 : (int)fmin(rule->scale / SCALE_TO_PITCH, WIDEST_PITCH);
    job->lattice_row[0] = job->lattice_row[1] = -1;
    for (int y = job->area.top; y < job->area.top + job->area.height; y++) {
        size_t count = pitch > 1 ? gather_coarse(job, rule, &field, y, level, pitch)
                                 : gather_fine(job, rule, &field, y, level);
        for (size_t i = 0; i < count; i++)
            if (job->noise[i] > level + nearness(job, rule, job->columns[i], y) * 1.5F)
                change(job, job->columns[i], y, rule);
    }
}

static inline bool is_drawn(const wg_rule *rule, uint64_t seed, size_t cell)
{
    return wg_mix(seed + cell * WG_GOLDEN_STEP) >> 32 <
           (uint64_t)(int64_t)(rule->share * (0x1p32 / 100));
}

static void lay_fringe(const painter *job, const wg_rule *rule, uint64_t seed)
{
    uint32_t reach = (uint32_t)(rule->reach * rule->reach);
    const uint32_t *squared = job->squared;
    wg_rect area = job->area;
    for (int y = area.top; y < area.top + area.height; y++, squared += area.width) {
        size_t first = wg_cell(job->build, area.left, y), count = 0;
        for (int i = 0; i < area.width; i++) {
            job->columns[count] = i;
            count += squared[i] <= reach;
        }
        for (size_t i = 0; i < count; i++)
            if (may_change(job, rule, first + (size_t)job->columns[i]) &&
                is_drawn(rule, seed, first + (size_t)job->columns[i]))
                change(job, area.left + job->columns[i], y, rule);
    }
}

/* Within a thousandth, and never above 0, for a value from 0 to 1. */
static float rough_log(float value)
{
    enum { FRACTION_BITS = 23, BIAS = 127 };
    const float log_2 = 0.6931472F;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    float rest = (float)(bits % (1 << FRACTION_BITS)) / (1 << FRACTION_BITS);
    float ratio = rest / (rest + 2), square = ratio * ratio;
    return (float)((int)(bits >> FRACTION_BITS) - BIAS) * log_2 +
           2 * ratio * (1 + square * (1 / 3.0F + square * 0.2F));
}

/* The gaps between tiles that are each drawn by one chance are geometric. Every row has its own
 * draws, which no tile's content can shift. */
static void lay_scatter(const painter *job, const wg_rule *rule, uint64_t seed)
{
    wg_rect area = job->area;
    double per_log =
        rule->share > 0 && rule->share <= SPARSE_SHARE ? 1 / wg_log(1 - rule->share / 100) : 0;
    for (int y = area.top; y < area.top + area.height; y++) {
        wg_random random = wg_random_from(wg_seed_item(seed, (uint64_t)y));
        for (int x = area.left;; x++) {
            double gap = per_log < 0 ? rough_log(1 - (float)wg_random_unit(&random)) * per_log : 0;
            if (gap >= area.left + area.width - x)
                break;
            x += (int)gap;
            size_t cell = wg_cell(job->build, x, y);
            if (may_change(job, rule, cell) && (per_log < 0 || is_drawn(rule, seed, cell)) &&
                nearness(job, rule, x, y) <= 0)
                change(job, x, y, rule);
        }
    }
}

static bool measure(painter *job, const wg_glyph_set *glyphs, int limit)
{
    const wg_build *build = job->build;
    uint8_t table[256] = {0};
    size_t width = (size_t)job->area.width;
    if (glyphs)
        memcpy(table, glyphs->has, sizeof glyphs->has);
    for (size_t flags = 0; !glyphs && flags < sizeof table; flags++)
        table[flags] = flags & (WG_IN_PIECE | WG_KEPT);
    for (int row = 0; row < job->area.height; row++) {
        size_t first = wg_cell(build, job->area.left, job->area.top + row);
        WG_DISPATCH(build->context, wg_translate_bytes)
        ((glyphs ? build->tile : build->flags) + first, table, width,
         job->mask + (size_t)row * width);
    }
    return wg_distance_field(build->context,
                             (wg_mask){job->area.width, job->area.height, job->mask}, limit,
                             job->squared);
}

static bool measure_clearings(painter *job)
{
    size_t cells = wg_cell(job->build, 0, job->build->height);
    job->clearing = WG_NEW(job->build->context, uint8_t, cells);
    const wg_rules *rules = &job->build->kit->rules;
    int reach = 0;
    for (size_t i = 0; i < rules->count; i++)
        reach = WG_MAX(reach, (int)fmin(rules->items[i].reach + 1, CLEARING_LIMIT));
    if (!job->clearing || !measure(job, NULL, reach))
        return false;
    WG_DISPATCH(job->build->context, wg_whole_roots)(job->squared, 4, cells, job->clearing);
    return true;
}

static bool apply(painter *job, const wg_rule *rule, size_t number)
{
    if (rule->kind == WG_RULE_EDGE)
        return true;
    if (rule->only && !wg_list_has(rule->only, job->build->palette))
        return true;
    if (rule->kind == WG_RULE_FRINGE
            ? !measure(job, &rule->beside, (int)rule->reach + 1)
            : rule->reach > 0 && !job->zone && !job->clearing && !measure_clearings(job))
        return false;
    bool shared = rule->kind == WG_RULE_PATCH && rule->field;
    uint64_t seed =
        wg_seed_item(job->seed, shared ? WG_KIT_MAX_RULES + (size_t)rule->field : number);
    if (rule->kind == WG_RULE_PATCH)
        lay_patch(job, rule, seed);
    else
        (rule->kind == WG_RULE_FRINGE ? lay_fringe : lay_scatter)(job, rule, seed);
    return job->zone || wg_progress(job->build->context, NULL, 0, 0);
}

static bool apply_all(wg_build *build, bool late)
{
    wg_context *context = build->context;
    size_t width = (size_t)build->width, cells = width * (size_t)build->height;
    uint64_t seed = wg_seed_name(build->seed, "rules");
    /* No pass needs the claims now, so their memory serves for distances. */
    painter job = {.build = build, .late = late, .squared = build->claim};
    job.mask = WG_NEW(context, uint8_t, cells);
    job.columns = WG_NEW(context, int, width + 1);
    width += 2; /* for the points past a row's end */
    job.x = WG_NEW(context, float, 6 * width);
    if (!job.mask || !job.columns || !job.x)
        return false;
    job.y = job.x + width, job.z = job.y + width, job.noise = job.z + width;
    job.lattice[0] = job.noise + width, job.lattice[1] = job.lattice[0] + width;
    for (uint32_t i = 0; late && i < build->placed.count; i++) {
        const wg_placed *placed = &build->placed.items[i];
        job.area = placed->bounds, job.zone = i + 1,
        job.seed = wg_seed_item(seed, placed->identity);
        for (size_t rule = 0; rule < placed->piece->rules.count; rule++)
            if (!apply(&job, &placed->piece->rules.items[rule], rule))
                return false;
    }
    job.area = (wg_rect){0, 0, build->width, build->height}, job.zone = 0, job.seed = seed;
    for (size_t rule = 0; rule < build->kit->rules.count; rule++)
        if (build->kit->rules.items[rule].late == late &&
            !apply(&job, &build->kit->rules.items[rule], rule))
            return false;
    return true;
}

static bool apply_in_scope(wg_build *build, bool late)
{
    wg_scope scope = wg_scope_open(build->context);
    bool done = apply_all(build, late);
    wg_scope_close(build->context, scope);
    return done;
}

bool wg_cover_ground(wg_build *build)
{
    return apply_in_scope(build, false);
}

bool wg_dress(wg_build *build)
{
    return apply_in_scope(build, true);
}
