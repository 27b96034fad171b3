/* Decides where structures stand: required pieces first, then the boss zone and the optional
 * zones, and then one in each box that is still empty. */
#include "level/tiles/build.h"

#include <string.h>

enum { BOX_TRIES = 16, SEARCHED_SIDE = 48, USUAL_MARGIN = 2 /* tiles */ };
enum {
    FIRST_EFFORT = 1 << 26, /* for filling boxes, in tiles of the shapes that are tried */
    TILE_EFFORT = 512       /* more, for each tile of a box */
};

/* Draws a few times; then, if it must, tries every such piece everywhere. */
static bool place_zone(wg_build *build, wg_purpose purpose, bool insist)
{
    enum { DRAWS = 4 };
    uint64_t seed = wg_random_bits(&build->random);
    for (int i = 0; i < DRAWS; i++) {
        wg_draw_from(build, seed, (uint64_t)i);
        const wg_piece *piece = wg_draw_piece(build, purpose, 0, NULL);
        if (piece && wg_try_sites(build, piece))
            return true;
    }
    for (size_t i = 0; insist && i < build->kit->pieces.count; i++) {
        const wg_piece *piece = &build->kit->pieces.items[i];
        wg_spot next = {0};
        if (wg_may_use(build, piece, purpose) &&
            wg_search_sites(build, piece, wg_whole_level(build), NULL, &next))
            return true;
    }
    return false;
}

static int count_of_kind(const wg_build *build, wg_group_kind kind)
{
    int count = 0;
    for (size_t i = 0; i < build->kit->groups.count; i++)
        count += build->kit->groups.items[i].kind == kind ? build->group_count[i] : 0;
    return count;
}

static bool place_boss(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    bool required = build->params->boss || (brief && brief->boss);
    wg_draw_from(build, wg_seed_name(build->growth_seed, "boss"), 0);
    bool wanted = wg_random_chance(&build->random, build->growth.boss_chance) || required;
    if (!wanted || count_of_kind(build, WG_GROUP_BOSS) ||
        place_zone(build, WG_FOR_BOSS, required) || !required)
        return !wg_failed(build->context);
    const wg_piece *piece = wg_draw_piece(build, WG_FOR_BOSS, 0, NULL);
    if (!piece)
        return wg_fail_unmet(build->context,
                             "kit %s has no boss zone; put a piece in a group that is "
                             "marked 'boss'",
                             build->kit->name);
    return wg_fail_unlucky(build, "boss zone %s has no room in %dx%d; raise --size", piece->name,
                           build->width, build->height);
}

/* The kit's number of zones is an aim, and the user's a demand. */
static bool place_optional(wg_build *build)
{
    bool insist = build->params->growth.zones.given;
    for (int count = count_of_kind(build, WG_GROUP_OPTIONAL); count < build->growth.zones;
         count++) {
        wg_draw_from(build, wg_seed_name(build->growth_seed, "zones"), (uint64_t)count);
        if (place_zone(build, WG_FOR_ZONE, insist))
            continue;
        if (!insist)
            break;
        if (!wg_draw_piece(build, WG_FOR_ZONE, 0, NULL))
            return wg_fail_unmet(build->context,
                                 "the limits of kit %s allow only %d optional zones; "
                                 "lower --zones",
                                 build->kit->name, count);
        return wg_fail_unlucky(
            build, "only %d of %d optional zones have room in %dx%d; lower --zones or raise --size",
            count, build->growth.zones, build->width, build->height);
    }
    return !wg_failed(build->context);
}

static wg_rect box_rect(const wg_build *build, uint32_t box)
{
    int side = build->growth.box, columns = build->box_columns;
    return wg_grown(build,
                    (wg_rect){(int)box % columns * side, (int)box / columns * side, side, side}, 0);
}

static wg_rect middle_of(wg_rect rect)
{
    return (wg_rect){rect.left + rect.width / 4, rect.top + rect.height / 4,
                     rect.width - rect.width / 4 * 2, rect.height - rect.height / 4 * 2};
}

/* More than a sliver of it is on the level, and its middle is dry. */
static bool is_buildable(const wg_build *build, wg_rect box)
{
    int margin = WG_MAX(build->kit->margin - USUAL_MARGIN, 0);
    int width = WG_MIN(box.left + box.width, build->width - margin) - WG_MAX(box.left, margin);
    int height = WG_MIN(box.top + box.height, build->height - margin) - WG_MAX(box.top, margin);
    if (3 * width < 2 * WG_MIN(build->growth.box, build->width - 2 * margin) ||
        3 * height < 2 * WG_MIN(build->growth.box, build->height - 2 * margin))
        return false;
    return !wg_has_any(build, middle_of(box), WG_WET);
}

static const wg_piece *smallest_starter(const wg_build *build, wg_purpose purpose)
{
    const wg_piece *smallest = NULL;
    for (size_t i = 0; i < build->kit->pieces.count; i++) {
        const wg_piece *piece = &build->kit->pieces.items[i];
        if (wg_may_use(build, piece, purpose) &&
            (!smallest || wg_footprint(piece) < wg_footprint(smallest)))
            smallest = piece;
    }
    return smallest;
}

static bool found_in_box(wg_build *build, wg_rect box)
{
    uint64_t seed =
        wg_seed_item(wg_seed_name(build->growth_seed, "box"), wg_cell(build, box.left, box.top));
    for (int i = 0; i < BOX_TRIES && !wg_failed(build->context); i++) {
        wg_draw_from(build, seed, (uint64_t)i);
        wg_spot centre = wg_draw_spot(build, i % 2 ? box : middle_of(box));
        const wg_piece *piece = wg_draw_piece(build, WG_TO_START, 0, &centre);
        if (!piece)
            return false;
        if (wg_try_at(build, piece, i >= BOX_TRIES / 2, centre, &box))
            return true;
    }
    const wg_piece *piece = smallest_starter(build, WG_TO_START);
    wg_rect area = box;
    while (area.width > SEARCHED_SIDE || area.height > SEARCHED_SIDE)
        area = middle_of(area);
    wg_spot next = {0};
    return piece && wg_search_sites(build, piece, area, &box, &next);
}

/* Boxes are taken in random order, block by block, so that a large level stays in the cache. */
static bool fill_boxes(wg_build *build)
{
    enum { BLOCK = 12 };
    int64_t allowed = build->effort + FIRST_EFFORT;
    for (int top = 0; top < build->box_rows; top += BLOCK)
        for (int left = 0; left < build->box_columns; left += BLOCK) {
            wg_rect block = {left, top, WG_MIN(BLOCK, build->box_columns - left),
                             WG_MIN(BLOCK, build->box_rows - top)};
            uint32_t order[BLOCK * BLOCK], count = 0;
            WG_EACH_TILE (block, x, y)
                order[count++] = (uint32_t)(y * build->box_columns + x);
            wg_draw_from(build, wg_seed_name(build->growth_seed, "order"), order[0]);
            wg_random_shuffle(&build->random, order, count);
            for (uint32_t i = 0; i < count && !wg_failed(build->context); i++) {
                wg_rect box = box_rect(build, order[i]);
                allowed += (int64_t)box.width * box.height * TILE_EFFORT;
                if (build->boxes[order[i]] == WG_BOX_FILLED)
                    continue;
                if (!is_buildable(build, box))
                    build->boxes[order[i]] = WG_BOX_OPEN;
                else if (build->effort < allowed && found_in_box(build, box))
                    wg_grow(build, (uint32_t)build->structures.count);
            }
        }
    return !wg_failed(build->context);
}

bool wg_place_structures(wg_build *build)
{
    bool demanded = build->params->growth.zones.given;
    if (!wg_place_required(build) || !place_boss(build) || (demanded && !place_optional(build)))
        return false;
    for (uint32_t i = 0; i < build->structures.count; i++) {
        const wg_piece *root = build->placed.items[build->structures.items[i].root].piece;
        if (wg_group_of(build, root)->kind == WG_GROUP_PLAIN && !wg_grow(build, i + 1))
            return false;
    }
    if (!(demanded || place_optional(build)) || !fill_boxes(build))
        return false;
    if (build->fussy &&
        memchr(build->boxes, WG_BOX_EMPTY, (size_t)build->box_columns * (size_t)build->box_rows))
        return wg_fail_unlucky(build, "a box stayed empty");
    return wg_join_meetings(build);
}
