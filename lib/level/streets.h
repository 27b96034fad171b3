/* Lays out a town: its site, then streets, plots and buildings. See wgen-town(7). */
#ifndef WG_LEVEL_STREETS_H
#define WG_LEVEL_STREETS_H

#include "base/maybe.h"

#include <stdint.h>

/* All that the world outside says of a town. What is unset is left to the kit and the seed. */
typedef struct wg_town_facts {
    wg_maybe_int people;
    wg_maybe_int walled, has_river; /* 0 or 1 */
    wg_maybe_int form;              /* a wg_street_form */
    bool is_capital;                /* of a realm */
    /* From the town, east and south, to where its river comes from and goes; or zero. */
    wg_pair upstream, downstream;
    /* Given names in its people's language, in place of the kit's list `name`; or none. */
    const char **names;
    uint32_t name_count;
} wg_town_facts;

/* Small numbers are as much likelier as they are smaller. */
int wg_draw_people(wg_range range, uint64_t seed);

extern const struct wg_method wg_street_method;

#endif
