/* A level that fails in one place is tried again with other draws in that place alone. So whether
 * it failed makes little difference to the rest. */
#include "level/tiles/build.h"

#include <stdlib.h>

uint32_t wg_troubles_near(const wg_build *build, wg_spot at)
{
    uint32_t near = 0;
    for (int i = 0; i < build->troubles.count; i++) {
        wg_spot trouble = build->troubles.at[i];
        if (WG_MAX(abs(trouble.x - at.x), abs(trouble.y - at.y)) <= build->growth.box)
            near |= UINT32_C(1) << i;
    }
    return near;
}

uint64_t wg_growth_seed_at(const wg_build *build, wg_spot at)
{
    uint32_t near = wg_troubles_near(build, at);
    return near ? wg_seed_item(build->growth_seed, near) : build->growth_seed;
}

void wg_note_trouble(wg_build *build, wg_spot at)
{
    wg_troubles *noted = &build->new_troubles;
    if (noted->count < WG_MOST_TROUBLES)
        noted->at[noted->count++] = at;
}

bool wg_take_on_troubles(wg_troubles *all, const wg_troubles *noted)
{
    if (!noted->count || all->count + noted->count >= WG_MOST_TROUBLES)
        return false;
    for (int i = 0; i < noted->count; i++)
        all->at[all->count++] = noted->at[i];
    return true;
}
