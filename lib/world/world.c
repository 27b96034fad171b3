#include "world/world.h"

#include "base/random.h"
#include "base/source.h"
#include "world/parts.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cells are written as they lie");

const char *const wg_type_names[] = {"u8", "u16", "u32", "i32", "f32", "fix", "str", "glyph", NULL};
const char *const wg_space_names[] = {"none", "plane", "grid", "sphere", "cube", "plan", NULL};

size_t wg_type_size(wg_type type)
{
    static const uint8_t sizes[] = {1, 2, 4, 4, 4, 8, 4, 1};
    return sizes[type];
}

static wg_world *empty_world(wg_context *context)
{
    wg_pool pool = {0};
    wg_world *world = wg_pool_alloc(context, &pool, 1, sizeof *world);
    if (world)
        world->pool = pool;
    return world;
}

wg_world *wg_world_new(wg_context *context, const char *seed)
{
    wg_world *world = empty_world(context);
    if (!world)
        return NULL;
    if (wg_texts_open(context, world) && wg_world_set_seed(context, world, seed))
        return world;
    wg_world_free(world);
    return NULL;
}

wg_world *wg_world_derive(wg_context *context, const wg_world *source)
{
    wg_world *world = wg_world_new(context, source->seed);
    for (size_t i = 0; world && i < source->history_count; i++)
        if (!wg_history_add(context, world, source->history[i])) {
            wg_world_free(world);
            return NULL;
        }
    return world;
}

void *wg_parts_copy(wg_context *context, wg_world *world, const void *parts, size_t count,
                    size_t size)
{
    void *copy = wg_pool_alloc(context, &world->pool, count, size);
    return copy && count > 0 ? memcpy(copy, parts, count * size) : copy;
}

static bool share_columns(wg_context *context, wg_world *world, const wg_column *from, size_t count,
                          wg_column **to, size_t *to_count)
{
    *to = wg_parts_copy(context, world, from, count, sizeof *from);
    for (*to_count = 0; *to && *to_count < count; ++*to_count)
        wg_share_hold(from[*to_count].cells);
    return *to != NULL;
}

static bool share_tables(wg_context *context, const wg_world *source, wg_world *world)
{
    for (size_t i = 0; i < source->table_count; i++) {
        const wg_table *from = source->tables[i];
        wg_table *to = wg_table_new(context, world, from->name, "", from->rows);
        if (!to || !share_columns(context, world, from->columns, from->column_count, &to->columns,
                                  &to->column_count))
            return false;
    }
    return true;
}

wg_world *wg_world_copy(wg_context *context, const wg_world *source)
{
    wg_world *world = empty_world(context);
    if (!world)
        return NULL;
    world->seed = source->seed;
    world->space = source->space;
    world->history = wg_parts_copy(context, world, source->history, source->history_count,
                                   sizeof *source->history);
    world->history_count = source->history_count;
    world->settings = wg_parts_copy(context, world, source->settings, source->setting_count,
                                    sizeof *source->settings);
    world->setting_count = source->setting_count;
    if (world->history && world->settings && wg_texts_share(context, source, world) &&
        share_tables(context, source, world) &&
        share_columns(context, world, source->layers, source->layer_count, &world->layers,
                      &world->layer_count))
        return world;
    wg_world_free(world);
    return NULL;
}

void wg_world_free(wg_world *world)
{
    if (!world)
        return;
    while (world->table_count > 0)
        wg_table_remove(world->tables[world->table_count - 1]);
    for (size_t i = 0; i < world->layer_count; i++)
        wg_share_release(world->layers[i].cells);
    wg_texts_close(world);
    wg_pool pool = world->pool;
    wg_pool_clear(&pool);
}

const char *wg_plain_seed(const char *seed)
{
    if (!seed[strspn(seed, "0123456789")])
        while (seed[0] == '0' && seed[1])
            seed++;
    return seed;
}

/* The world's own copy of a text; NULL on failure. */
static const char *keep(wg_context *context, wg_world *world, const char *text)
{
    wg_str string = wg_intern(context, world, text);
    return wg_failed(context) ? NULL : wg_text(world, string);
}

bool wg_world_set_seed(wg_context *context, wg_world *world, const char *seed)
{
    if (!*seed)
        return wg_fail(context, "the seed is empty; give any text");
    const char *kept = keep(context, world, wg_plain_seed(seed));
    if (kept)
        world->seed = kept;
    return kept != NULL;
}

uint64_t wg_world_seed(const wg_world *world, const char *stage)
{
    const char *seed = world->stage_seed ? world->stage_seed : world->seed;
    return wg_seed_name(wg_seed_name(0, seed), stage);
}

size_t wg_world_bytes(const wg_world *world)
{
    size_t bytes = 0;
    for (size_t i = 0; i < world->layer_count; i++)
        bytes += wg_cell_count(world) * wg_type_size(world->layers[i].type);
    for (size_t i = 0; i < world->table_count; i++) {
        const wg_table *table = world->tables[i];
        for (size_t column = 0; column < table->column_count; column++)
            bytes += table->rows * wg_type_size(table->columns[column].type);
    }
    return bytes;
}

void *wg_parts_grow(wg_context *context, wg_world *world, void *parts, size_t count, size_t size,
                    const char *what)
{
    if (count < WG_MAX_PARTS)
        return wg_pool_resize(context, &world->pool, parts, count + 1, size);
    wg_set_error(context, WG_LIMIT, "more than %d %s", WG_MAX_PARTS, what);
    return NULL;
}

void wg_parts_remove(void *parts, size_t *count, void *part, size_t size)
{
    char *end = (char *)parts + --*count * size;
    memmove(part, (char *)part + size, (size_t)(end - (char *)part));
}

bool wg_history_add(wg_context *context, wg_world *world, const char *line)
{
    const char *kept = keep(context, world, line);
    const char **history = kept
                               ? wg_parts_grow(context, world, world->history, world->history_count,
                                               sizeof *history, "lines of history")
                               : NULL;
    if (!history)
        return false;
    world->history = history;
    history[world->history_count++] = kept;
    return true;
}

bool wg_is_name(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.-");
    return *name >= 'a' && *name <= 'z' && !name[length] && length < WG_NAME_SIZE;
}

bool wg_name_copy(wg_context *context, char to[WG_NAME_SIZE], const char *name)
{
    if (!wg_is_name(name))
        return wg_fail(context,
                       "'%.70s' is not a name: start with a small letter, and use at most %d of "
                       "a-z, 0-9, _ . and -",
                       name, WG_NAME_SIZE - 1);
    memmove(to, name, strlen(name) + 1);
    return true;
}

wg_space wg_plane_space(wg_fix x, wg_fix y, wg_fix width, wg_fix height)
{
    return (wg_space){WG_PLANE, x, y, width, height, 0, 0};
}

wg_space wg_grid_space(int width, int height)
{
    return (wg_space){.kind = WG_GRID, .columns = width, .rows = height};
}

wg_space wg_cube_space(int size)
{
    return (wg_space){.kind = WG_CUBE, .columns = size, .rows = 6 * size};
}

wg_setting *wg_setting_find(const wg_world *world, const char *name)
{
    for (size_t i = 0; i < world->setting_count; i++)
        if (strcmp(world->settings[i].name, name) == 0)
            return &world->settings[i];
    return NULL;
}

const char *wg_get(const wg_world *world, const char *name)
{
    const wg_setting *setting = wg_setting_find(world, name);
    return setting ? setting->value : NULL;
}

bool wg_get_number(wg_context *context, const wg_world *world, const char *name, double low,
                   double high, double *value)
{
    const char *text = wg_get(world, name);
    double number;
    if (!text)
        return true;
    if (!wg_parse_number(text, &number) || number < low || number > high)
        return wg_fail(context, "'set %s' is '%.40s'; it must be a number from %.10g to %.10g",
                       name, text, low, high);
    *value = number;
    return true;
}

bool wg_set(wg_context *context, wg_world *world, const char *name, const char *value)
{
    wg_setting fresh = {.value = keep(context, world, value)};
    if (!fresh.value || !wg_name_copy(context, fresh.name, name))
        return false;
    wg_setting *setting = wg_setting_find(world, name);
    if (!setting) {
        wg_setting *settings = wg_parts_grow(context, world, world->settings, world->setting_count,
                                             sizeof *settings, "settings");
        if (!settings)
            return false;
        world->settings = settings;
        setting = &settings[world->setting_count++];
    }
    *setting = fresh;
    return true;
}

bool wg_set_number(wg_context *context, wg_world *world, const char *name, double value)
{
    char text[WG_NUMBER_SIZE];
    if (value > -0x1p53 && value < 0x1p53 && value == (double)(int64_t)value)
        wg_format_integer(text, (int64_t)value);
    else
        wg_format_fix(text, wg_fix_from_double(value));
    return wg_set(context, world, name, text);
}
