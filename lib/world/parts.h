/* What the files of lib/world share about a world's insides. */
#ifndef WG_WORLD_PARTS_H
#define WG_WORLD_PARTS_H

#include "base/simd.h"
#include "world/world.h"

bool wg_texts_open(wg_context *context, wg_world *world);

/* Makes room for one more in a list of tables, layers, columns, settings or history lines. */
void *wg_parts_grow(wg_context *context, wg_world *world, void *parts, size_t count, size_t size,
                    const char *what);
void wg_parts_remove(void *parts, size_t *count, void *part, size_t size);
bool wg_name_copy(wg_context *context, char to[WG_NAME_SIZE], const char *name);

void wg_table_remove(wg_table *table);
/* Adds or replaces a layer, whose cells are already in the world's pool. */
bool wg_layer_adopt(wg_context *context, wg_world *world, const char *name, wg_type type,
                    void *cells);

/* Whether floats are finite, decimals below their limit and glyphs visible. */
WG_DECLARE_KERNEL(bool, wg_cells_fit_type, (const void *cells, wg_type type, size_t count));
WG_DECLARE_KERNEL(bool, wg_floats_within, (const float *cells, size_t count, float limit));
WG_DECLARE_KERNEL(uint32_t, wg_largest, (const uint32_t *cells, size_t count));

#endif
