/* Decides where structures stand: required pieces first, then the boss zone and the optional
 * zones, and then one in each box that is still empty. */
#include "level/tiles/build.h"

enum { BOX_TRIES = 16, BOX_SEARCHES = 3, SEARCHED_SIDE = 48, USUAL_MARGIN = 2 /* tiles */ };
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

static wg_spot centre_of(wg_rect rect)
{
    return (wg_spot){rect.left + rect.width / 2, rect.top + rect.height / 2};
}

/* A few pieces are tried at random, a few more everywhere, and last the smallest. */
static bool found_in_box(wg_build *build, wg_rect box)
{
    wg_spot middle = centre_of(box);
    uint64_t seed = wg_seed_item(wg_seed_name(wg_growth_seed_at(build, middle), "box"),
                                 wg_cell(build, box.left, box.top));
    for (int i = 0; i < BOX_TRIES && !wg_failed(build->context); i++) {
        wg_draw_from(build, seed, (uint64_t)i);
        wg_spot centre = wg_draw_spot(build, i % 2 ? box : middle_of(box));
        const wg_piece *piece = wg_draw_piece(build, WG_TO_START, 0, &centre);
        if (!piece)
            return false;
        if (wg_try_at(build, piece, i >= BOX_TRIES / 2, centre, &box))
            return true;
    }
    wg_rect area = box;
    while (area.width > SEARCHED_SIDE || area.height > SEARCHED_SIDE)
        area = middle_of(area);
    for (int i = 0; i <= BOX_SEARCHES && !wg_failed(build->context); i++) {
        wg_draw_from(build, seed, (uint64_t)(BOX_TRIES + i));
        const wg_piece *piece = i < BOX_SEARCHES ? wg_draw_piece(build, WG_TO_START, 0, &middle)
                                                 : smallest_starter(build, WG_TO_START);
        wg_spot next = {0};
        if (piece && (i == BOX_SEARCHES || !wg_is_polygon(piece)) &&
            wg_search_sites(build, piece, area, &box, &next))
            return true;
    }
    return false;
}

enum { BLOCK = 12 /* boxes a side */ };

/* Founds a structure in the box if it needs one, and there is effort to spare. */
static bool claim_box(wg_build *build, uint32_t number, int64_t allowed)
{
    wg_rect box = box_rect(build, number);
    if (build->boxes[number] == WG_BOX_FILLED)
        return false;
    if (is_buildable(build, box))
        return build->effort < allowed && found_in_box(build, box);
    build->boxes[number] = WG_BOX_OPEN;
    return false;
}

/* Boxes are taken in random order. Some that lie well apart are founded before any of them grows,
 * so that a structure which turns out otherwise does not move all those after it. */
static void fill_block(wg_build *build, wg_rect block, int64_t *allowed)
{
    uint32_t order[BLOCK * BLOCK], count = 0, columns = (uint32_t)build->box_columns;
    uint32_t first = (uint32_t)build->structures.count;
    bool is_crowded[BLOCK + 2][BLOCK + 2] = {0}, is_tried[BLOCK * BLOCK] = {0};
    WG_EACH_TILE (block, x, y)
        order[count++] = (uint32_t)(y * build->box_columns + x);
    wg_draw_from(build, wg_seed_name(build->growth_seed, "order"), order[0]);
    wg_random_shuffle(&build->random, order, count);
    *allowed += (int64_t)count * build->growth.box * build->growth.box * TILE_EFFORT;
    for (uint32_t i = 0; i < count && !wg_failed(build->context); i++) {
        wg_rect round = {(int)(order[i] % columns) - block.left,
                         (int)(order[i] / columns) - block.top, 3, 3};
        if (is_crowded[round.top + 1][round.left + 1] || build->boxes[order[i]] == WG_BOX_FILLED)
            continue;
        is_tried[i] = true;
        if (claim_box(build, order[i], *allowed))
            WG_EACH_TILE (round, x, y)
                is_crowded[y][x] = true;
    }
    for (uint32_t i = first, end = (uint32_t)build->structures.count; i < end; i++)
        wg_grow(build, i + 1);
    for (uint32_t i = 0; i < count && !wg_failed(build->context); i++)
        if (!is_tried[i] && claim_box(build, order[i], *allowed))
            wg_grow(build, (uint32_t)build->structures.count);
}

/* Block by block, so that a large level stays in the cache. */
static bool fill_boxes(wg_build *build)
{
    int64_t allowed = build->effort + FIRST_EFFORT;
    for (int top = 0; top < build->box_rows; top += BLOCK)
        for (int left = 0; left < build->box_columns; left += BLOCK)
            fill_block(build,
                       (wg_rect){left, top, WG_MIN(BLOCK, build->box_columns - left),
                                 WG_MIN(BLOCK, build->box_rows - top)},
                       &allowed);
    return !wg_failed(build->context);
}

bool wg_place_structures(wg_build *build)
{
    if (!wg_place_required(build) || !place_boss(build) || !place_optional(build))
        return false;
    for (uint32_t i = 0; i < build->structures.count; i++) {
        const wg_piece *root = build->placed.items[build->structures.items[i].root].piece;
        if (wg_group_of(build, root)->kind == WG_GROUP_PLAIN && !wg_grow(build, i + 1))
            return false;
    }
    if (!fill_boxes(build))
        return false;
    for (int i = 0; build->fussy && i < build->box_columns * build->box_rows; i++)
        if (build->boxes[i] == WG_BOX_EMPTY)
            wg_note_trouble(build, centre_of(box_rect(build, (uint32_t)i)));
    if (build->new_troubles.count)
        return wg_fail_unlucky(build, "a box stayed empty");
    return wg_join_meetings(build);
}
