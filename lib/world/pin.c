#include "world/pin.h"

#include "world/optional.h"
#include "world/stream.h"

#include <string.h>

size_t wg_pin_count(const wg_world *world)
{
    const wg_table *table = wg_table_find(world, "pin");
    return wg_cells(table, "verb", WG_STR) ? table->rows : 0;
}

wg_pin wg_pin_at(const wg_world *world, size_t row)
{
    const wg_table *table = wg_table_find(world, "pin");
    return (wg_pin){wg_optional_text(table, "verb", row), wg_optional_text(table, "table", row),
                    wg_optional_text(table, "key", row), wg_optional_text(table, "column", row),
                    wg_optional_text(table, "value", row)};
}

const char *wg_pin_line(wg_context *context, wg_pin pin)
{
    const char *const words[] = {pin.verb, pin.table, pin.key, pin.column, pin.value};
    wg_context writer = wg_context_child(context); /* which has not failed, as the other may have */
    wg_sink line = wg_sink_to_memory(&writer);
    for (size_t i = 0; i < WG_COUNT(words); i++) {
        wg_put_text(&line, line.size && *words[i] ? " " : "");
        wg_put_one_line(&line, words[i]);
    }
    const char *text = wg_sink_text(&line);
    text = text ? wg_copy_text(context, text) : NULL;
    wg_context_close(&writer);
    return text ? text : "?";
}

bool wg_blame_pin(wg_context *context, wg_pin pin)
{
    if (!wg_must_stop(context))
        wg_prefix_error(context, "the edit '%.120s'", wg_pin_line(context, pin));
    return false;
}

static uint64_t key_of_pair(uint32_t a, uint32_t b)
{
    return (uint64_t)WG_MIN(a, b) << 32 | WG_MAX(a, b);
}

/* Takes an id off a key. */
static bool next_id(const char **key, uint32_t *id)
{
    char word[WG_NUMBER_SIZE] = "";
    size_t length = strcspn(*key, " ");
    int64_t number = 0;
    memcpy(word, *key, WG_MIN(length, sizeof word - 1));
    *key += length + ((*key)[length] != 0);
    bool read = wg_parse_integer(word, 0, UINT32_MAX, &number);
    *id = (uint32_t)number;
    return read;
}

bool wg_pinned_cells(wg_context *context, const wg_world *world, const char *column, wg_map *pins)
{
    *pins = (wg_map){0};
    for (uint32_t row = 0, id; row < wg_pin_count(world); row++) {
        wg_pin pin = wg_pin_at(world, row);
        if (!strcmp(pin.column, column) && !strcmp(pin.table, "node") && next_id(&pin.key, &id) &&
            !wg_map_put(context, pins, id, row))
            return false;
    }
    return true;
}

bool wg_network_pins_open(wg_context *context, const wg_world *world, wg_network_pins *pins)
{
    *pins = (wg_network_pins){0};
    for (uint32_t row = 0, a, b; row < wg_pin_count(world); row++) {
        wg_pin pin = wg_pin_at(world, row);
        bool node = !strcmp(pin.table, "node"), added = !strcmp(pin.verb, "add");
        if (!next_id(&pin.key, &a))
            continue;
        if (!strcmp(pin.table, "link") && next_id(&pin.key, &b))
            wg_map_put(context, strcmp(pin.verb, "remove") ? &pins->links : &pins->cuts,
                       key_of_pair(a, b), row);
        if (node && added)
            wg_map_put(context, &pins->added, a, row);
        if (node && (added || !strcmp(pin.verb, "move")))
            wg_map_put(context, &pins->placed, a, row);
    }
    return !wg_failed(context);
}

uint32_t wg_link_pin(const wg_network_pins *pins, uint32_t a, uint32_t b)
{
    return wg_map_get(&pins->links, key_of_pair(a, b));
}

bool wg_link_is_cut(const wg_network_pins *pins, uint32_t a, uint32_t b)
{
    return wg_map_get(&pins->cuts, key_of_pair(a, b)) != WG_NONE;
}

bool wg_attached_file(wg_context *context, const wg_world *world, const char *name, wg_source *file)
{
    const wg_table *table = wg_table_find(world, "attached");
    const wg_str *of_row = wg_cells(table, "file", WG_STR), wanted = wg_find_text(world, name);
    wg_sink text = wg_sink_to_memory(context);
    for (size_t row = 0; of_row && row < table->rows; row++)
        if (of_row[row] == wanted)
            wg_put_format(&text, "%s\n", wg_optional_text(table, "line", row));
    *file = (wg_source){name, text.size ? wg_sink_text(&text) : NULL};
    file->size = file->bytes ? strlen(file->bytes) : 0;
    return !wg_failed(context);
}

wg_world *wg_world_of_file(wg_context *context, wg_source file)
{
    wg_reader *reader = wg_reader_open(context, file.name, wg_fill_from_source, &file);
    wg_reading reading = {0};
    bool read = reader && wg_read_world(context, reader, &reading);
    wg_reader_close(reader);
    return read ? reading.world : NULL;
}
