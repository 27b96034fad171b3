/* Decides whether a layer holds classes or quantities, and finds their colours and names. */
#include "base/sort.h"
#include "draw/scene/scale.h"
#include "draw/terrain/layer/key.h"

enum { MOST_CLASSES = 64, FEW_VALUES = 24, MOST_SAMPLES = 1 << 18, RAMP_STEPS = 8 };

uint32_t wg_cell_class(const wg_column *layer, size_t cell)
{
    double value = wg_cell_number(layer, cell);
    return (uint32_t)(int64_t)WG_CLAMP(value, INT32_MIN, UINT32_MAX);
}

wg_colour wg_class_colour(const wg_key *key, uint32_t value)
{
    uint32_t entry = wg_map_get(&key->entry_of, value);
    return entry == WG_NONE ? wg_distinct_colour(value) : key->entries.items[entry].colour;
}

/* The ramp `layer.wind_east_jan`, or else `layer.wind_east`, or else `layer.wind`. */
static wg_ramp named_ramp(wg_context *context, const wg_palette *palette, const char *layer)
{
    for (char *name = wg_format_text(context, "layer.%s", layer); name;) {
        wg_ramp ramp = wg_palette_ramp(palette, name);
        char *cut = strrchr(name, '_');
        if (ramp.count > 0 || !cut)
            return ramp;
        *cut = '\0';
    }
    return (wg_ramp){0};
}

static const char *number_label(wg_context *context, double value)
{
    char text[WG_NUMBER_SIZE];
    wg_format_float(text, (float)value);
    return wg_copy_text(context, text);
}

static bool copy_ramp(wg_context *context, wg_ramp ramp, wg_key *key)
{
    for (size_t at = 0; at < ramp.count; at++) {
        wg_swatch stop = ramp.stops[at];
        stop.look = *stop.look ? stop.look : number_label(context, stop.at);
        if (!stop.look || !WG_PUSH(context, key->entries, stop))
            return false;
    }
    return true;
}

/* Stretches the ramp `values`, which runs from 0 to 1, over round numbers. */
static bool fit_ramp(wg_context *context, const wg_scene *scene, wg_key *key)
{
    const double limit = 1e37;
    double low = limit, high = -limit;
    for (size_t cell = 0; cell < wg_cell_count(scene->world); cell++) {
        double value = wg_cell_number(key->layer, cell);
        low = WG_MAX(WG_MIN(low, value), -limit);
        high = WG_MIN(WG_MAX(high, value), limit);
    }
    double span = WG_MAX(high > low ? high - low : 1, WG_MAX(fabs(low) * 1e-4, 1e-20));
    double step = wg_round_step(span / RAMP_STEPS), first = floor(low / step);
    int steps = (int)WG_CLAMP(ceil(high / step) - first, 1, 2 * RAMP_STEPS);
    wg_ramp colours = wg_palette_ramp(&scene->palette, "values");
    for (int at = 0; at <= steps; at++) {
        double value = (first + at) * step;
        wg_swatch stop = {"", wg_ramp_at(colours, (float)at / (float)steps), (float)value,
                          number_label(context, value)};
        if (!stop.look || !WG_PUSH(context, key->entries, stop))
            return false;
    }
    return true;
}

/* Whole numbers are classes if there are few of them, or if they lie in patches. */
static bool looks_like_classes(const wg_column *layer, size_t cells)
{
    size_t stride = cells / MOST_SAMPLES | 1, pairs = 0, same = 0, stepped = 0;
    double highest = 0;
    for (size_t cell = 0; cell + 1 < cells; cell += stride, pairs++) {
        double value = wg_cell_number(layer, cell), next = wg_cell_number(layer, cell + 1);
        same += value == next;
        stepped += fabs(value - next) == 1;
        highest = WG_MAX(highest, fabs(value));
    }
    return highest < FEW_VALUES || (3 * same > 2 * pairs && 2 * stepped <= pairs - same);
}

/* Names and colours a class from the table that shares the layer's name, or a map's legend. */
static wg_swatch describe_class(wg_context *context, const wg_scene *scene, const wg_column *layer,
                                uint32_t value)
{
    const wg_world *world = scene->world;
    bool glyph = layer->type == WG_GLYPH;
    const wg_table *table = wg_table_find(world, glyph ? "legend" : layer->name);
    const wg_column *id = glyph ? NULL : wg_column_find(table, "id");
    const wg_str *glyphs = wg_cells(table, "glyph", WG_STR),
                 *names = wg_cells(table, "name", WG_STR);
    const wg_str *colours = wg_cells(table, "colour", WG_STR);
    wg_swatch entry = {"", wg_distinct_colour(value)};
    if (value == 0)
        entry.colour = wg_palette_colour(&scene->palette, "none");
    for (size_t row = 0; table && row < table->rows && !entry.look; row++) {
        if (id ? wg_cell_class(id, row) != value
               : !glyphs || (uint8_t)*wg_text(world, glyphs[row]) != value)
            continue;
        entry.colour = wg_distinct_colour(value);
        entry.look = names ? wg_text(world, names[row]) : NULL;
        if (colours)
            wg_parse_colour(wg_text(world, colours[row]), &entry.colour);
    }
    if (!entry.look && layer->type == WG_STR)
        entry.look = wg_text(world, value);
    if (!entry.look)
        entry.look = glyph ? wg_format_text(context, "%c", (int)value)
                           : wg_format_text(context, "%lld",
                                            layer->type == WG_I32 ? (long long)(int32_t)value
                                                                  : (long long)value);
    const char *name =
        entry.look ? wg_format_text(context, "%s.%s", layer->name, entry.look) : NULL;
    if (name && glyph)
        entry.colour = wg_palette_or(&scene->palette, entry.look, entry.colour);
    if (name)
        entry.colour = wg_palette_or(&scene->palette, name, entry.colour);
    return entry;
}

static bool list_classes(wg_context *context, const wg_scene *scene, wg_key *key)
{
    uint64_t values[MOST_CLASSES];
    size_t count = 0;
    wg_map seen = {0};
    uint32_t last = 0;
    for (size_t cell = 0; cell < wg_cell_count(scene->world); cell++) {
        uint32_t value = wg_cell_class(key->layer, cell);
        bool known = (cell > 0 && value == last) || wg_map_get(&seen, value) != WG_NONE;
        last = value;
        key->more |= !known && count == MOST_CLASSES;
        if (known || count == MOST_CLASSES)
            continue;
        values[count++] = value;
        if (!wg_map_put(context, &seen, value, 0))
            return false;
    }
    if (!wg_sort(context, values, NULL, count))
        return false;
    for (size_t at = 0; at < count; at++) {
        wg_swatch entry = describe_class(context, scene, key->layer, (uint32_t)values[at]);
        if (wg_failed(context) || !WG_PUSH(context, key->entries, entry) ||
            !wg_map_put(context, &key->entry_of, values[at], (uint32_t)at))
            return false;
    }
    return true;
}

bool wg_key_open(wg_context *context, const wg_scene *scene, wg_key *key)
{
    const wg_column *layer = wg_layer_to_show(context, scene->world, scene->params.layer);
    if (!layer)
        return false;
    *key = (wg_key){layer};
    wg_ramp ramp = named_ramp(context, &scene->palette, layer->name);
    if (ramp.count > 1)
        return copy_ramp(context, ramp, key);
    key->classes = layer->type != WG_F32 && layer->type != WG_FIX &&
                   (layer->type == WG_GLYPH || layer->type == WG_STR ||
                    wg_table_find(scene->world, layer->name) ||
                    looks_like_classes(layer, wg_cell_count(scene->world)));
    return key->classes ? list_classes(context, scene, key) : fit_ramp(context, scene, key);
}
