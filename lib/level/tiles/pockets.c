/* Makes all passable tiles one region. Crumbs of ground are filled in, as is ground that pieces
 * have closed round; whatever else is apart is joined by carving. */
#include "level/border.h"
#include "level/bridges.h"
#include "level/join.h"
#include "level/tiles/build.h"
#include "space/grid.h"
#include "world/coast.h"

enum { CRUMB = 24, SEALED_CRUMB = 8 }; /* tiles: of background; of a piece's own floor */

typedef struct region {
    uint32_t tiles, in_pieces;
    bool needed;
} region;

/* Labels the passable tiles, or with `carved` all that carving could make so. */
static region *label_regions(wg_build *build, uint8_t *mask, bool carved, uint32_t *count)
{
    size_t cells = wg_cell(build, 0, build->height);
    const uint8_t *tile = build->tile, *flags = build->flags;
    const bool *passable = build->passable;
    for (size_t i = 0; i < cells; i++)
        mask[i] = passable[tile[i]] | (carved & !(flags[i] & (WG_IN_PIECE | WG_GATED)));
    for (int i = 0; build->kit->is_closed && i < wg_border_length(build->width, build->height);
         i++) {
        size_t cell = wg_border_cell(build->width, build->height, i);
        mask[cell] = passable[tile[cell]];
    }
    if (!wg_grid_components(build->context, (wg_mask){build->width, build->height, mask},
                            build->claim, count))
        return NULL;
    region *regions = WG_NEW(build->context, region, (size_t)*count + 1);
    for (size_t i = 0; regions && *count > 1 && i < cells; i++) {
        region *part = &regions[build->claim[i]];
        part->tiles++;
        part->in_pieces += flags[i] & WG_IN_PIECE;
        part->needed |= (flags[i] & WG_KEPT) != 0;
    }
    return regions;
}

static bool is_crumb(const region *part)
{
    return part->tiles < CRUMB && !part->in_pieces && !part->needed;
}

/* Gives how many regions are left. */
static uint32_t fill_crumbs(wg_build *build, const region *regions, uint32_t count)
{
    uint32_t left = 0;
    for (uint32_t i = 1; i <= count; i++)
        left += !is_crumb(&regions[i]);
    size_t cells = wg_cell(build, 0, build->height);
    for (size_t i = 0; left < count && i < cells; i++)
        if (build->claim[i] && is_crumb(&regions[build->claim[i]]))
            build->tile[i] = build->kit->filler;
    return left;
}

/* The water on three or four sides of a tile that is not on the border, or 0. It is one that cannot
 * be passed, so that no region changes. */
static uint8_t water_round(const wg_build *build, const bool *is_barring, size_t cell)
{
    const uint8_t *at = build->tile + cell;
    const uint8_t beside[] = {at[-1], at[1], at[-build->width], at[build->width]};
    uint8_t water = 0;
    int wet = 0;
    for (size_t side = 0; side < WG_COUNT(beside); side++) {
        wet += wg_is_wet(build->kit->tiles[beside[side]].tile_class);
        water = is_barring[beside[side]] ? beside[side] : water;
    }
    return wet > 2 ? water : 0;
}

/* No tree should stand in a river, unless a rule of the kit puts it in water. */
static void drown_strays(wg_build *build)
{
    const wg_kit *kit = build->kit;
    bool is_stray[WG_KIT_GLYPHS], is_barring[WG_KIT_GLYPHS];
    for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++) {
        is_stray[glyph] = kit->tiles[glyph].tile_class == WG_BLOCKED;
        is_barring[glyph] = wg_is_wet(kit->tiles[glyph].tile_class) && !build->passable[glyph];
    }
    for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++)
        for (size_t i = 0; is_barring[glyph] && i < kit->rules.count; i++)
            if (kit->rules.items[i].kind != WG_RULE_EDGE && kit->rules.items[i].on.has[glyph])
                is_stray[kit->rules.items[i].glyph] = false;
    wg_rect inner = {1, 1, build->width - 2, build->height - 2};
    WG_EACH_TILE (inner, x, y) {
        size_t cell = wg_cell(build, x, y);
        uint8_t water =
            is_stray[build->tile[cell]] && !(build->flags[cell] & (WG_IN_PIECE | WG_KEPT))
                ? water_round(build, is_barring, cell)
                : 0;
        build->tile[cell] = water ? water : build->tile[cell];
    }
}

/* Gives a sealed tile that is too important to fill, or SIZE_MAX. */
static size_t fill_sealed(wg_build *build, const region *regions)
{
    size_t cells = wg_cell(build, 0, build->height), sealed = SIZE_MAX;
    wg_spot start = build->landings.items[0].at;
    uint32_t home = build->claim[wg_cell(build, start.x, start.y)];
    for (size_t i = 0; i < cells; i++) {
        const region *part = &regions[build->claim[i]];
        if (!build->claim[i] || build->claim[i] == home)
            continue;
        if (part->needed || part->in_pieces > SEALED_CRUMB)
            sealed = WG_MIN(sealed, i);
        else if (wg_class_at(build, i) != WG_BLOCKED)
            build->tile[i] = build->kit->filler;
    }
    return sealed;
}

static bool has_open_water(const wg_build *build)
{
    bool wet[WG_KIT_GLYPHS], found = false;
    for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++)
        wet[glyph] = wg_is_wet(build->kit->tiles[glyph].tile_class);
    for (size_t i = 0, cells = wg_cell(build, 0, build->height); i < cells && !found; i++)
        found = wet[build->tile[i]] && !(build->flags[i] & WG_IN_PIECE);
    return found;
}

/* The crossings that the joining made lie on no passage, where a bridge would look lost. */
static void lay_fords(wg_build *build)
{
    const wg_passage *passage = &build->kit->passage;
    for (size_t i = 0, cells = wg_cell(build, 0, build->height); passage->ford && i < cells; i++)
        if (build->tile[i] == passage->bridge && !(build->flags[i] & (WG_WAY | WG_IN_PIECE)))
            build->tile[i] = passage->ford;
}

static bool settle(wg_build *build, bool breach)
{
    wg_context *context = build->context;
    size_t cells = wg_cell(build, 0, build->height);
    uint8_t *mask = WG_NEW(context, uint8_t, cells);
    uint32_t count;
    const region *regions = mask ? label_regions(build, mask, false, &count) : NULL;
    if (!regions)
        return false;
    bool joined = count == 1 || fill_crumbs(build, regions, count) == 1;
    size_t sealed = SIZE_MAX;
    bool is_wet = has_open_water(build);
    if (is_wet)
        drown_strays(build);
    /* Sealed water is filled even if it is not passable now, since wgen-coast may make it land. */
    if (!joined || is_wet) {
        regions = label_regions(build, mask, true, &count);
        if (!regions)
            return false;
        sealed = count > 1 ? fill_sealed(build, regions) : SIZE_MAX;
    }
    if (joined)
        return wg_set(context, build->world, WG_PROMISE_REACHABLE, "yes");
    if (sealed != SIZE_MAX && !breach) {
        wg_spot at = {(int)(sealed % (size_t)build->width), (int)(sealed / (size_t)build->width)};
        wg_note_trouble(build, at);
        return wg_fail_unlucky(build, "pieces seal the ground at %d,%d; raise --spacing", at.x,
                               at.y);
    }
    /* The joining cannot find the gates for itself until the exits are recorded. */
    for (size_t i = 0; i < cells; i++) {
        uint32_t zone = build->zone[i];
        mask[i] = build->flags[i] & WG_GATED ||
                  (zone && (sealed == SIZE_MAX || build->placed.items[zone - 1].corner_count));
    }
    if (!wg_join_run(context, build->world, mask))
        return false;
    lay_fords(build);
    return true;
}

/* Whether the kit lays the tile for its own sake too, outside pieces. */
static bool is_ground(const wg_kit *kit, uint8_t glyph)
{
    bool laid = glyph == kit->background || glyph == kit->passage.floor || glyph == kit->start ||
                glyph == kit->start_floor || glyph == kit->passage.dock;
    for (size_t i = 0; i < kit->rules.count; i++)
        laid |= kit->rules.items[i].glyph == glyph;
    return laid;
}

bool wg_ground_bridges(wg_build *build)
{
    const wg_passage *passage = &build->kit->passage;
    wg_tilemap map;
    wg_cell_list stranded = {0};
    if (is_ground(build->kit, passage->bridge))
        return true;
    if (!wg_tilemap_open(build->context, build->world, &map) ||
        !wg_find_stranded_bridges(build->context, build->world, &map, &stranded))
        return false;
    for (size_t i = 0; i < stranded.count; i++)
        build->tile[stranded.items[i]] = passage->floor;
    return wg_set(build->context, build->world, WG_PROMISE_BRIDGES, "yes");
}

bool wg_settle_pockets(wg_build *build, bool breach)
{
    wg_scope scope = wg_scope_open(build->context);
    bool settled = settle(build, breach);
    wg_scope_close(build->context, scope);
    return settled;
}
