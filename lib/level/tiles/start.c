/* The player's start, in a level that has no entrance. */
#include "level/tiles/build.h"

enum { START_RADIUS = 2, START_INSET = 4 /* tiles */, START_TRIES = 64 };

static wg_rect start_room(wg_spot at)
{
    return (wg_rect){at.x - START_RADIUS, at.y - START_RADIUS, 2 * START_RADIUS + 1,
                     2 * START_RADIUS + 1};
}

/* Near the border, and between two boxes, so that it crowds neither. */
static wg_spot draw_start(wg_build *build, bool anywhere)
{
    int side = wg_random_between(&build->random, 0, 3), box = build->growth.box;
    int x = wg_random_between(&build->random, 0, build->width);
    int y = wg_random_between(&build->random, 0, build->height);
    if (!anywhere) {
        x = side % 2 ? (x + box / 2) / box * box : side == 0 ? build->width : 0;
        y = side % 2 == 0 ? (y + box / 2) / box * box : side == 1 ? build->height : 0;
    }
    int inset = WG_MIN(build->kit->margin + START_RADIUS, WG_MIN(build->width, build->height) / 3);
    inset = WG_MAX(inset, START_INSET);
    return (wg_spot){WG_CLAMP(x, inset, build->width - 1 - inset),
                     WG_CLAMP(y, inset, build->height - 1 - inset)};
}

void wg_lay_start(wg_build *build)
{
    const wg_kit *kit = build->kit;
    wg_draw_from(build, wg_seed_name(build->seed, "start"), 0);
    for (int i = 0; i < 4 * START_TRIES; i++) {
        wg_spot at = draw_start(build, i >= START_TRIES);
        if (i == 4 * START_TRIES - 1) /* no gate reaches the middle */
            at = (wg_spot){build->width / 2, build->height / 2};
        wg_rect room = start_room(at);
        if (wg_has_any(build, wg_grown(build, room, 1),
                       i < 3 * START_TRIES ? WG_WET | WG_KEPT : 0) ||
            wg_has_any(build, room, WG_GATED))
            continue;
        if (kit->passage.style == WG_BUILT) {
            wg_keep(build, room, kit->start_floor);
        } else {
            wg_keep(build, (wg_rect){room.left + 1, room.top, room.width - 2, room.height},
                    kit->start_floor);
            wg_keep(build, (wg_rect){room.left, room.top + 1, room.width, room.height - 2},
                    kit->start_floor);
        }
        int half = kit->passage.width / 2;
        build->tile[wg_cell(build, at.x, at.y)] = kit->start;
        build->landings.items[0] = (wg_landing){at, {at.x - half, at.y - half}, WG_NO_SIDE};
        return;
    }
}
