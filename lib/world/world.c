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

wg_world *wg_world_new(wg_context *context, const char *seed)
{
    wg_pool pool = {0};
    wg_world *world = wg_pool_alloc(context, &pool, 1, sizeof *world);
    if (!world)
        return NULL;
    world->pool = pool;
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

void wg_world_free(wg_world *world)
{
    if (world) {
        wg_pool pool = world->pool;
        wg_pool_clear(&pool);
    }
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
    wg_set_error(context, WG_FAILED, "more than %d %s", WG_MAX_PARTS, what);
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

static wg_setting *find_setting(const wg_world *world, const char *name)
{
    for (size_t i = 0; i < world->setting_count; i++)
        if (strcmp(world->settings[i].name, name) == 0)
            return &world->settings[i];
    return NULL;
}

const char *wg_get(const wg_world *world, const char *name)
{
    const wg_setting *setting = find_setting(world, name);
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
    wg_setting *setting = find_setting(world, name);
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

static void drop_column(wg_world *world, wg_column *columns, size_t *count, wg_column *column)
{
    if (column) {
        wg_pool_release(&world->pool, column->cells);
        wg_parts_remove(columns, count, column, sizeof *column);
    }
}

static void drop_one(wg_world *world, const char *kind, char *name)
{
    if (strcmp(kind, "set") == 0) {
        wg_setting *setting = find_setting(world, name);
        if (setting)
            wg_parts_remove(world->settings, &world->setting_count, setting, sizeof *setting);
    } else if (strcmp(kind, "layer") == 0) {
        drop_column(world, world->layers, &world->layer_count, wg_layer_find(world, name));
    } else if (strcmp(kind, "table") == 0) {
        wg_table_remove(wg_table_find(world, name));
    } else if (strchr(name, '.')) {
        char *column = strchr(name, '.');
        *column++ = '\0';
        wg_table *table = wg_table_find(world, name);
        if (table)
            drop_column(world, table->columns, &table->column_count, wg_column_find(table, column));
    }
}

void wg_drop(wg_world *world, const char *names)
{
    for (size_t length; *(names += strspn(names, " ")); names += length) {
        char entry[3 * WG_NAME_SIZE] = "";
        length = strcspn(names, " ");
        memcpy(entry, names, WG_MIN(length, sizeof entry - 1));
        char *name = strchr(entry, ':');
        if (name) {
            *name++ = '\0';
            drop_one(world, entry, name);
        }
    }
}
