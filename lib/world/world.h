/* A world in memory: a space with settings, tables and layers.
 *
 * The world owns all that it holds, but shares cells and strings with its copies. A table's
 * address is stable, but its columns' cells move when it grows.
 * Every reader has passed its world through wg_world_validate(). */
#ifndef WG_WORLD_WORLD_H
#define WG_WORLD_WORLD_H

#include "base/memory.h"
#include "base/number.h"

enum {
    WG_NAME_SIZE = 64, /* of a table, column, layer or setting, with its zero */
    WG_MAX_GRID = 16384,
    WG_MAX_CUBE = 4096,
    WG_MAX_NODES = 50000000,
    WG_MAX_ROWS = 1000000000,
    WG_MAX_PARTS = 1024, /* tables, layers, settings or history lines, each */
    WG_MAX_TEXT = 65535  /* bytes in a string */
};

/* Cells are uint8_t, uint16_t, uint32_t, int32_t, float, wg_fix, wg_str and uint8_t. */
typedef enum wg_type { WG_U8, WG_U16, WG_U32, WG_I32, WG_F32, WG_FIX, WG_STR, WG_GLYPH } wg_type;
extern const char *const wg_type_names[];
size_t wg_type_size(wg_type type);

static inline bool wg_is_glyph(uint8_t character)
{
    return character > ' ' && character <= '~';
}

/* A string of one world. Equal strings have equal numbers, counted from 0, the empty one. The
 * numbers depend on how the world was read, so their order must never shape a result. */
typedef uint32_t wg_str;

typedef enum wg_space_kind {
    WG_NO_SPACE,
    WG_PLANE,
    WG_GRID,
    WG_SPHERE,
    WG_CUBE,
    WG_PLAN
} wg_space_kind;
extern const char *const wg_space_names[];

typedef struct wg_space {
    wg_space_kind kind;
    wg_fix x, y, width, height; /* of a plane */
    int columns, rows;          /* of a layer: W and H on a grid, N and 6N on a cube */
} wg_space;

/* A table's column, or a layer. */
typedef struct wg_column {
    char name[WG_NAME_SIZE];
    wg_type type;
    void *cells;
} wg_column;

typedef struct wg_table {
    char name[WG_NAME_SIZE];
    struct wg_world *world;
    size_t rows, capacity;
    wg_column *columns;
    size_t column_count;
} wg_table;

typedef struct wg_setting {
    char name[WG_NAME_SIZE];
    const char *value;
} wg_setting;

typedef struct wg_world {
    const char *seed;
    const char *stage_seed; /* a filter's own --seed, or NULL; never written */
    const char **history;   /* lines of words in the stream's encoding */
    size_t history_count;
    wg_space space;
    wg_setting *settings;
    size_t setting_count;
    wg_table **tables;
    size_t table_count;
    wg_column *layers;
    size_t layer_count;
    const char **texts; /* by wg_str */
    size_t text_count;
    struct wg_text_index *text_index;
    wg_pool pool;
} wg_world;

/* A world with no space yet. */
wg_world *wg_world_new(wg_context *context, const char *seed);
/* The same, with the seed and history of another. */
wg_world *wg_world_derive(wg_context *context, const wg_world *source);
/* The same world, which shares the other's cells until wg_own_parts(). */
wg_world *wg_world_copy(wg_context *context, const wg_world *source);
void wg_world_free(wg_world *world);
bool wg_world_set_seed(wg_context *context, wg_world *world, const char *seed);
/* A seed of digits without its leading zeros; any other as it is. */
const char *wg_plain_seed(const char *seed);
/* The root of a stage's random numbers. */
uint64_t wg_world_seed(const wg_world *world, const char *stage);
/* About how many bytes its tables and layers hold. */
size_t wg_world_bytes(const wg_world *world);
bool wg_history_add(wg_context *context, wg_world *world, const char *line);
/* Whether it matches [a-z][a-z0-9_.-]* and fits WG_NAME_SIZE. */
bool wg_is_name(const char *name);

wg_space wg_plane_space(wg_fix x, wg_fix y, wg_fix width, wg_fix height);
wg_space wg_grid_space(int width, int height);
wg_space wg_cube_space(int size);

static inline size_t wg_cell_count(const wg_world *world)
{
    return (size_t)world->space.columns * (size_t)world->space.rows;
}

/* Strings. `text` must be UTF-8. A failure sets the error and gives the empty string. */
wg_str wg_intern(wg_context *context, wg_world *world, const char *text);
/* The same for many at once, which is several times faster. */
bool wg_intern_all(wg_context *context, wg_world *world, const char *const *texts, size_t count,
                   wg_str *strings);
/* WG_NONE if the world has no such string. */
wg_str wg_find_text(const wg_world *world, const char *text);

static inline const char *wg_text(const wg_world *world, wg_str string)
{
    return world->texts[string];
}

/* Settings. A promise is a setting named promise.NAME, which wgen-check verifies. */
const char *wg_get(const wg_world *world, const char *name); /* NULL if absent */
/* Leaves *value alone if the setting is absent; fails if it is not a number in the range. */
bool wg_get_number(wg_context *context, const wg_world *world, const char *name, double low,
                   double high, double *value);
bool wg_set(wg_context *context, wg_world *world, const char *name, const char *value);
bool wg_set_number(wg_context *context, wg_world *world, const char *name, double value);

/* Tables. The finders give NULL for what is absent or of another type, or if `table` is NULL;
 * the `need` forms also set an error, which names `maker` as the tool to run first. */
wg_table *wg_table_find(const wg_world *world, const char *name);
wg_table *wg_table_need(wg_context *context, const wg_world *world, const char *name,
                        const char *maker);
/* `schema` is as in the stream: "id:u32 x:fix". Replaces a table of that name, in its place. */
wg_table *wg_table_new(wg_context *context, wg_world *world, const char *name, const char *schema,
                       size_t rows);
/* New rows are zeroed. Growing by one row at a time is cheap. */
bool wg_table_resize(wg_context *context, wg_table *table, size_t rows);
/* Adds a row with a value for each of the first `count` columns: an int or uint32_t for the
 * integers, a double for f32, a wg_fix for fix and a const char * for str. */
bool wg_table_append(wg_context *context, wg_table *table, size_t count, ...);
/* Leaves just the listed rows, in that order, in every column. */
bool wg_table_select(wg_context *context, wg_table *table, const uint32_t *rows, size_t count);
wg_table *wg_table_copy(wg_context *context, wg_world *to, const wg_table *table);

wg_column *wg_column_find(const wg_table *table, const char *name);
void *wg_cells(const wg_table *table, const char *name, wg_type type);
void *wg_cells_need(wg_context *context, const wg_table *table, const char *name, wg_type type);
/* Zeroed cells. Replaces a column of that name, in its place. */
void *wg_column_new(wg_context *context, wg_table *table, const char *name, wg_type type);

/* Layers, of wg_cell_count() cells. */
wg_column *wg_layer_find(const wg_world *world, const char *name);
void *wg_layer(const wg_world *world, const char *name, wg_type type);
void *wg_layer_need(wg_context *context, const wg_world *world, const char *name, wg_type type,
                    const char *maker);
/* Zeroed cells. Replaces a layer of that name, in its place. */
void *wg_layer_new(wg_context *context, wg_world *world, const char *name, wg_type type);

/* A cell of any type as a number; a string gives its wg_str. */
double wg_cell_number(const wg_column *column, size_t index);

/* Parts of a world are named in lists parted by blanks, as in
 * "table:route column:node.role layer:flow set:promise.locks". What is absent is passed over. */
void wg_drop(wg_world *world, const char *names);
bool wg_has_any_part(const wg_world *world, const char *names);
/* Makes these parts safe to write in place. */
bool wg_own_parts(wg_context *context, wg_world *world, const char *names);
/* A digest that changes when any of them does; 0 if the world has none of them. */
uint64_t wg_parts_digest(const wg_world *world, const char *names);

/* Checks the standard tables and layers (see schema.c): their columns and types, that ids are
 * unique, that links join two different nodes which exist, that positions on a globe are
 * longitudes and latitudes, that every tile's glyph is in the legend, that marks and exits lie
 * on the grid, that heights are within 1000 km, that drains name cells and that a plan's doors
 * join its rooms. */
bool wg_world_validate(wg_context *context, const wg_world *world);

#endif
