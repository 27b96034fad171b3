/* Pins: what a user has decided with wgen-edit, which every later stage keeps.
 *
 * A row of the table `pin` is an edit with its target's names resolved. `key` is a node's id, a
 * link's two ids, or whatever else picks a row of `table`; its words are parted by blanks. */
#ifndef WG_WORLD_PIN_H
#define WG_WORLD_PIN_H

#include "base/sets.h"
#include "base/source.h"
#include "world/world.h"

#define WG_PIN_SCHEMA "verb:str table:str key:str column:str value:str"

/* The glyph that a user has painted on each tile, as a u8, or 0. */
#define WG_PAINTED_LAYER "painted"

/* Files that edits named, a row for each line, so that the stream needs nothing beside it. */
#define WG_ATTACHED_SCHEMA "file:str line:str"

/* The texts are the world's, and never NULL. */
typedef struct wg_pin {
    const char *verb, *table, *key, *column, *value;
} wg_pin;

size_t wg_pin_count(const wg_world *world);
wg_pin wg_pin_at(const wg_world *world, size_t row);
/* The pin as a line of wgen-edit, for messages. Never NULL. */
const char *wg_pin_line(wg_context *context, wg_pin pin);
/* Puts "the edit '...'" before the context's message, and gives false. */
bool wg_blame_pin(wg_context *context, wg_pin pin);

/* Gives, by a node's id, the row of the pin that sets this column of it. */
bool wg_pinned_cells(wg_context *context, const wg_world *world, const char *column, wg_map *pins);

/* The pins that shape a network. Each map gives a pin's row. */
typedef struct wg_network_pins {
    wg_map added, placed; /* by id: nodes that were added, and those that were added or moved */
    wg_map links, cuts;
} wg_network_pins;

bool wg_network_pins_open(wg_context *context, const wg_world *world, wg_network_pins *pins);
/* The pin that keeps the link between two ids, or WG_NONE. */
uint32_t wg_link_pin(const wg_network_pins *pins, uint32_t a, uint32_t b);
bool wg_link_is_cut(const wg_network_pins *pins, uint32_t a, uint32_t b);

/* In scratch memory. It has no bytes if no file of that name is attached. */
bool wg_attached_file(wg_context *context, const wg_world *world, const char *name,
                      wg_source *file);
/* The first world in a file's bytes, which the caller frees. */
wg_world *wg_world_of_file(wg_context *context, wg_source file);

#endif
