/* Cuts the land round the town into fields, and sows those that are near it and mostly free. */
#include "level/streets/town.h"

enum { LEAST_FIELD = 7, GREATEST_FIELD = 22 }; /* tiles a side */
#define FARMED 24.0                            /* tiles beyond the outline, besides a share of it */

/* A field keeps a tile's width from whatever else is there, and stays outside the wall. */
static inline bool is_arable(const wg_town *town, wg_spot at)
{
    const uint8_t *use = town->use + wg_town_cell(town, at);
    unsigned uses = 1U << use[0] | 1U << use[-1] | 1U << use[1] | 1U << use[-town->width] |
                    1U << use[town->width];
    return !(uses & ~(1U << WG_USE_FREE | 1U << WG_USE_FIELD)) &&
           !(town->walled && town->within[wg_town_cell(town, at)]) &&
           town->build->tile[wg_town_cell(town, at)] == town->build->kit->background;
}

static const wg_crop *draw_crop(const wg_town *town, uint64_t seed)
{
    wg_race draw = {seed, INFINITY};
    const wg_crop *drawn = NULL;
    for (const wg_crop *crop = town->kit->crops.items;
         crop < town->kit->crops.items + town->kit->crops.count; crop++) {
        uint64_t identity =
            wg_mix((uint64_t)crop->tile << 16 | (uint64_t)crop->rows << 8 | crop->hedge);
        double liked = 0.3 + wg_unit_from_bits(wg_seed_item(town->build->seed, identity));
        if (wg_suits_climate(crop->climates, town->build->palette) &&
            wg_takes_lead(&draw, identity, crop->weight * liked))
            drawn = crop;
    }
    return drawn;
}

static bool is_mostly_arable(const wg_town *town, wg_rect rect)
{
    int seen = 0, arable = 0;
    for (int y = rect.top; y < rect.top + rect.height; y += 2)
        for (int x = rect.left; x < rect.left + rect.width; x += 2, seen++)
            arable += is_arable(town, (wg_spot){x, y});
    return 5 * arable > 3 * seen;
}

/* Its last row and column are the balk, or the hedge, between it and the next. */
static void sow(wg_town *town, wg_rect rect, wg_random *random)
{
    wg_build *build = town->build;
    wg_spot middle = {rect.left + rect.width / 2, rect.top + rect.height / 2};
    double beyond = (wg_outness(town, middle) - 1) * town->radius / (FARMED + town->radius * 0.6);
    if (wg_random_real(random, 0.35, 1.1) < beyond || wg_random_chance(random, 14) ||
        !is_mostly_arable(town, rect))
        return;
    const wg_crop *crop = draw_crop(town, wg_random_bits(random));
    if (!crop || (crop->tile == build->kit->background && !crop->rows && !crop->hedge))
        return;
    WG_EACH_TILE (rect, x, y) {
        size_t cell = wg_cell(build, x, y);
        int across = x - rect.left, down = y - rect.top;
        bool is_balk = across == rect.width - 1 || down == rect.height - 1;
        if (!is_arable(town, (wg_spot){x, y}))
            continue;
        town->use[cell] = WG_USE_FIELD;
        build->flags[cell] |= WG_KEPT;
        if (is_balk && crop->hedge && wg_random_chance(random, 78))
            build->tile[cell] = crop->hedge;
        else if (!is_balk)
            build->tile[cell] = crop->rows && across % 2 && down % 2 ? crop->rows : crop->tile;
    }
}

static bool divide(wg_town *town, wg_rect rect)
{
    wg_random random =
        wg_town_random(town, "field",
                       wg_seed_item(wg_cell(town->build, rect.left, rect.top),
                                    (uint64_t)(rect.width * WG_MAX_GRID + rect.height)));
    bool across = rect.width * wg_random_real(&random, 0.7, 1.4) > rect.height;
    int length = across ? rect.width : rect.height;
    if (length < 2 * LEAST_FIELD)
        across = !across, length = across ? rect.width : rect.height;
    if (length < 2 * LEAST_FIELD || (WG_MAX(rect.width, rect.height) <= GREATEST_FIELD &&
                                     WG_MIN(rect.width, rect.height) < 2 * LEAST_FIELD)) {
        sow(town, rect, &random);
        return wg_progress(town->context, NULL, 0, 0);
    }
    int least = WG_MAX(LEAST_FIELD, length / 3),
        first = wg_random_between(&random, least, length - least);
    wg_rect near = rect, far = rect;
    if (across)
        near.width = first, far.left += first, far.width -= first;
    else
        near.height = first, far.top += first, far.height -= first;
    return divide(town, near) && divide(town, far);
}

bool wg_lay_fields(wg_town *town)
{
    return !town->kit->crops.count || town->span.width < 1 || town->span.height < 1 ||
           divide(town, town->span);
}
