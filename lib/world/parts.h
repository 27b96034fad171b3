/* What the files of lib/world share about a world's insides. */
#ifndef WG_WORLD_PARTS_H
#define WG_WORLD_PARTS_H

#include "base/simd.h"
#include "world/world.h"

bool wg_texts_open(wg_context *context, wg_world *world);
/* In place of that: the source's strings, under the same numbers. */
bool wg_texts_share(wg_context *context, const wg_world *source, wg_world *world);
void wg_texts_close(wg_world *world);

/* Makes room for one more in a list of tables, layers, columns, settings or history lines. */
void *wg_parts_grow(wg_context *context, wg_world *world, void *parts, size_t count, size_t size,
                    const char *what);
void *wg_parts_copy(wg_context *context, wg_world *world, const void *parts, size_t count,
                    size_t size);
void wg_parts_remove(void *parts, size_t *count, void *part, size_t size);
bool wg_name_copy(wg_context *context, char to[WG_NAME_SIZE], const char *name);

wg_setting *wg_setting_find(const wg_world *world, const char *name);
void wg_table_remove(wg_table *table);
/* Gives the column `count` cells of its own, which start with the same `kept`. */
bool wg_column_own(wg_context *context, wg_column *column, size_t kept, size_t count);
/* Adds or replaces a layer, whose cells it takes out of the world's pool. */
bool wg_layer_adopt(wg_context *context, wg_world *world, const char *name, wg_type type,
                    void *cells);

/* Whether floats are finite, decimals below their limit and glyphs visible. */
WG_DECLARE_KERNEL(bool, wg_cells_fit_type, (const void *cells, wg_type type, size_t count));
WG_DECLARE_KERNEL(bool, wg_floats_within, (const float *cells, size_t count, float limit));
WG_DECLARE_KERNEL(uint32_t, wg_largest, (const uint32_t *cells, size_t count));

#endif
