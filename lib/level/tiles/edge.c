/* Closes a level's border with the kit's wood, cliff or water.
 *
 * It is laid after the pieces and passages, and gives way to them. So it reaches far in where the
 * level is empty, and what is left open has the outline of a valley or a clearing. */
#include "level/border.h"
#include "level/tiles/build.h"
#include "space/noise.h"
#include "world/level.h"

#define SWING 1.9F         /* of the depth, for each unit of noise */
#define CORNER_RADIUS 3.5F /* depths */
#define CLEARING 2.6F      /* tiles that stay open round a piece; noise adds and takes a little */

enum { GREATEST_DEPTH = 3 /* usual depths */, LEAST_DEPTH = 2 /* tiles, if there is room */ };

typedef struct edging {
    wg_build *build;
    const wg_rule *rule;
    wg_fractal bays;
    uint32_t stretch_seed;
    float depth; /* the usual one, in tiles */
} edging;

static int border_inset(const wg_build *build, int x, int y)
{
    return WG_MIN(WG_MIN(x, build->width - 1 - x), WG_MIN(y, build->height - 1 - y));
}

/* From the border, with its corners rounded off. */
static inline float inset_of(const edging *job, int x, int y)
{
    float across = (float)WG_MIN(x, job->build->width - 1 - x);
    float down = (float)WG_MIN(y, job->build->height - 1 - y);
    float radius = CORNER_RADIUS * job->depth;
    if (across >= radius || down >= radius)
        return WG_MIN(across, down);
    return radius -
           sqrtf((radius - across) * (radius - across) + (radius - down) * (radius - down));
}

/* A quick look for pieces and passages, eight tiles at a time. */
static bool is_surely_empty(const wg_build *build, wg_rect rect)
{
    uint64_t seen = 0, eight;
    int left = WG_MIN(rect.left, build->width - (int)sizeof eight);
    if (rect.width > (int)sizeof eight || left < 0)
        return false;
    for (int y = rect.top; y < rect.top + rect.height; y++) {
        memcpy(&eight, build->flags + wg_cell(build, left, y), sizeof eight);
        seen |= eight;
    }
    return !(seen & UINT64_MAX / UINT8_MAX * (WG_IN_PIECE | WG_WAY));
}

static bool is_in_clearing(const wg_build *build, int x, int y, float radius)
{
    wg_rect round = wg_grown(build, (wg_rect){x, y, 1, 1}, (int)radius);
    if (is_surely_empty(build, round))
        return false;
    WG_EACH_TILE (round, near_x, near_y) {
        unsigned flags = build->flags[wg_cell(build, near_x, near_y)];
        float squared = (float)((near_x - x) * (near_x - x) + (near_y - y) * (near_y - y));
        float reach = flags & WG_IN_PIECE ? radius : radius - 1;
        if (flags & (WG_IN_PIECE | WG_WAY) && !(flags & WG_GATED) && squared <= reach * reach)
            return true;
    }
    return false;
}

/* Wood and cliff come up to a gate's wall, so that it is seen to be the only way. */
static bool is_beside_gate(const wg_build *build, int x, int y, int inset)
{
    return inset <= WG_GATE_DEPTH && build->gates &&
           wg_has_any(build, wg_grown(build, (wg_rect){x, y, 1, 1}, 4), WG_GATED);
}

static bool may_cover(const edging *job, size_t cell)
{
    const wg_build *build = job->build;
    return !(build->flags[cell] & (WG_IN_PIECE | WG_KEPT | WG_WAY)) &&
           job->rule->on.has[build->tile[cell]] && !wg_is_wet(wg_class_at(build, cell));
}

static void cover_tile(const edging *job, int x, int y, float noise, float share)
{
    wg_build *build = job->build;
    size_t cell = wg_cell(build, x, y);
    float depth = WG_MAX(job->depth * (1 + SWING * noise), WG_MIN(LEAST_DEPTH, job->depth));
    int inset = border_inset(build, x, y);
    bool covered = inset_of(job, x, y) < depth * share - (1 - share) * job->depth &&
                   (inset < LEAST_DEPTH || !is_in_clearing(build, x, y, CLEARING + 2 * noise));
    if (covered || (job->rule->share >= 100 && is_beside_gate(build, x, y, inset)))
        build->tile[cell] = job->rule->glyph;
}

/* Some tiles of the band, gathered so that their noise is worked out together. */
enum { BATCH = 256 };
typedef struct batch {
    size_t count;
    float x[BATCH], y[BATCH], z[BATCH];
} batch;

/* A rule with a share has some stretches of the border, and tapers between them. Keeps the tiles
 * where it is present, and says how much, up to 1. */
static void keep_present(const edging *job, batch *tiles, float *share)
{
    wg_fractal stretches = {job->stretch_seed, 1, job->bays.frequency / 2};
    float level = (float)(50 - job->rule->share) / 150;
    bool is_everywhere = job->rule->share >= 100;
    size_t count = 0;
    if (!is_everywhere)
        wg_fractal_many(job->build->context, &stretches, tiles->x, tiles->y, tiles->z, tiles->count,
                        share);
    for (size_t i = 0; i < tiles->count; i++) {
        share[count] = is_everywhere ? 1 : wg_smoothstep(level - 0.07F, level + 0.07F, share[i]);
        tiles->x[count] = tiles->x[i], tiles->y[count] = tiles->y[i];
        count += share[count] > 0;
    }
    tiles->count = count;
}

static void cover_batch(const edging *job, batch *tiles)
{
    float noise[BATCH], share[BATCH] = {0};
    keep_present(job, tiles, share);
    wg_fractal_many(job->build->context, &job->bays, tiles->x, tiles->y, tiles->z, tiles->count,
                    noise);
    for (size_t i = 0; i < tiles->count; i++)
        cover_tile(job, (int)tiles->x[i], (int)tiles->y[i], noise[i], share[i]);
    tiles->count = 0;
}

/* Deals with a tile that is too far in, or too near the border, for the noise to have a say. */
static bool is_decided(const edging *job, int x, int y)
{
    float inset = inset_of(job, x, y);
    bool is_rim = job->rule->share >= 100 && inset < WG_MIN(LEAST_DEPTH, job->depth) &&
                  border_inset(job->build, x, y) < LEAST_DEPTH;
    if (is_rim)
        job->build->tile[wg_cell(job->build, x, y)] = job->rule->glyph;
    return is_rim || inset > WG_MAX(GREATEST_DEPTH * job->depth, WG_GATE_DEPTH);
}

static void apply(wg_build *build, const wg_rule *rule, size_t number)
{
    enum { SIDES_TO_DEPTH = 12 }; /* a small level has a thinner edge */
    uint64_t seed = wg_seed_item(wg_seed_name(build->seed, "edge"),
                                 rule->field ? WG_KIT_MAX_RULES + (size_t)rule->field : number);
    float room = (float)WG_MIN(build->width, build->height) / SIDES_TO_DEPTH;
    edging job = {build,
                  rule,
                  {(uint32_t)seed, 3, (float)(0.9 / rule->scale), 0.45F},
                  (uint32_t)(seed >> 32),
                  fminf((float)rule->reach, room)};
    int band = (int)(GREATEST_DEPTH * job.depth) + WG_GATE_DEPTH;
    batch tiles = {0};
    for (int y = 0; y < build->height; y++)
        for (int x = 0; x < build->width; x++) {
            if (x == band && y >= band && y < build->height - band)
                x = WG_MAX(x, build->width - band);
            if (!may_cover(&job, wg_cell(build, x, y)) || is_decided(&job, x, y))
                continue;
            tiles.x[tiles.count] = (float)x, tiles.y[tiles.count++] = (float)y;
            if (tiles.count == BATCH)
                cover_batch(&job, &tiles);
        }
    cover_batch(&job, &tiles);
}

static bool is_dry_at(const wg_build *build, int x, int y)
{
    return !wg_is_wet(wg_class_at(build, wg_cell(build, x, y)));
}

/* Whatever the rules left open. No later rule may open it again. */
static void close_border(wg_build *build)
{
    for (int i = 0; i < wg_border_length(build->width, build->height); i++) {
        size_t cell = wg_border_cell(build->width, build->height, i);
        if (wg_class_at(build, cell) == WG_FLOOR && !(build->flags[cell] & WG_KEPT))
            build->tile[cell] = build->kit->filler;
        if (!build->passable[build->tile[cell]] || wg_is_wet(wg_class_at(build, cell)))
            build->flags[cell] |= WG_KEPT;
    }
    /* No way could be carved to water that lay in a corner alone. */
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 * (build->width - 1), y = corner / 2 * (build->height - 1);
        if (!is_dry_at(build, x, y) && is_dry_at(build, x ? x - 1 : 1, y) &&
            is_dry_at(build, x, y ? y - 1 : 1))
            build->tile[wg_cell(build, x, y)] = build->kit->filler;
    }
}

static bool is_edge(const wg_build *build, const wg_rule *rule)
{
    return rule->kind == WG_RULE_EDGE && (!rule->only || wg_list_has(rule->only, build->palette));
}

int wg_edge_margin(const wg_build *build)
{
    enum { SIDES_TO_MARGIN = 16 };
    const wg_rules *rules = &build->kit->rules;
    int depth = 0;
    for (size_t i = 0; i < rules->count; i++)
        if (is_edge(build, &rules->items[i]))
            depth = WG_MAX(depth, (int)rules->items[i].reach);
    return WG_MIN(depth, WG_MIN(build->width, build->height) / SIDES_TO_MARGIN);
}

void wg_lay_edge(wg_build *build)
{
    const wg_kit *kit = build->kit;
    bool has_edge = false;
    for (size_t i = 0; i < kit->rules.count; i++) {
        const wg_rule *rule = &kit->rules.items[i];
        if (!is_edge(build, rule))
            continue;
        apply(build, rule, i);
        has_edge |= rule->share >= 100;
    }
    if (kit->is_closed && !has_edge && kit->tiles[kit->background].tile_class == WG_FLOOR) {
        wg_rule plain = {WG_RULE_EDGE, kit->filler, .share = 100, .scale = 20, .reach = 3};
        for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++)
            plain.on.has[glyph] = kit->tiles[glyph].tile_class == WG_FLOOR;
        apply(build, &plain, 0);
    }
}

bool wg_close_edge(wg_build *build)
{
    wg_lay_edge(build);
    if (!build->kit->is_closed)
        return true;
    close_border(build);
    return wg_set(build->context, build->world, WG_PROMISE_CLOSED, "yes") &&
           wg_deepen_border(build->context, build->world);
}
