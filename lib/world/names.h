/* Whose each node's name is, for the stages that name places.
 *
 * A name is ours only while it matches the check that was put beside it, in the column `coined`,
 * when a stage made it up. So one that was pinned, imported, typed into the stream or stored by an
 * earlier release is the user's. */
#ifndef WG_WORLD_NAMES_H
#define WG_WORLD_NAMES_H

#include "world/pin.h"

/* What a node was when wgen-connect last saw it, which the column holds too. */
typedef enum wg_named_as { WG_AS_PLACE, WG_AS_LAIR, WG_AS_BOSS } wg_named_as;
enum { WG_NAMED_AS_BITS = 3 };

static inline wg_named_as wg_named_as_of(uint32_t coined)
{
    return (wg_named_as)(coined & WG_NAMED_AS_BITS);
}

/* Valid until the table `node` changes its rows or columns. */
typedef struct wg_names {
    const wg_world *world;
    const uint32_t *id;
    wg_str *name;
    uint32_t *coined;
    wg_map pinned;
} wg_names;

/* Adds the columns `name` and `coined` if they are absent. The stage must list both among what it
 * writes. */
bool wg_names_open(wg_context *context, wg_world *world, wg_names *names);
/* Whether the node in that row has a name that a stage must leave alone. */
bool wg_name_is_users(const wg_names *names, size_t row);
/* Whether it must do so even when asked to rename everything. */
bool wg_name_is_pinned(const wg_names *names, size_t row);
/* Gives the node a name that a stage made up. */
void wg_name_coin(const wg_names *names, size_t row, wg_str name);
/* The same in two steps, of which any thread may take the first. */
uint32_t wg_name_check(const char *text, size_t length);

static inline void wg_name_coin_checked(const wg_names *names, size_t row, wg_str name,
                                        uint32_t check)
{
    names->name[row] = name;
    names->coined[row] = check | wg_named_as_of(names->coined[row]);
}

#endif
