/* The map's JSON. Gids are plain arrays and tilesets are embedded, since not every engine reads
 * Tiled's other forms. */
#include "base/maths.h"
#include "base/sort.h"
#include "exchange/cells.h"
#include "exchange/tiled/write/plan.h"

enum { USUAL_TILE_PIXELS = 16 };

wg_tiled_params wg_tiled_defaults(void)
{
    return (wg_tiled_params){.tile_size = USUAL_TILE_PIXELS};
}

typedef struct map_writer {
    wg_sink *sink;
    const wg_plan *plan;
    size_t layers, objects; /* written so far; ids count from 1 */
} map_writer;

static void put_number(wg_sink *sink, const char *name, double value)
{
    wg_put_key(sink, name);
    wg_put_fix(sink, wg_fix_from_double(value));
}

static void put_string(wg_sink *sink, const char *name, const char *value)
{
    wg_put_key(sink, name);
    wg_put_json(sink, value);
}

/* A value that does not suit its type goes as a string. */
static void put_property(wg_sink *sink, bool first, wg_property property)
{
    static const char *const textual[] = {"color", "file", NULL};
    char number[WG_NUMBER_SIZE];
    const char *type = wg_find_word(textual, property.type) >= 0 ? property.type : "string";
    const char *bare = NULL;
    wg_fix real;
    int whole;
    if (!strcmp(property.type, "int") &&
        wg_parse_int(property.value, INT32_MIN, INT32_MAX, &whole)) {
        wg_format_integer(number, whole);
        bare = number;
    } else if (!strcmp(property.type, "float") && wg_parse_fix(property.value, &real)) {
        wg_format_fix(number, real);
        bare = number;
    } else if (!strcmp(property.type, "bool")) {
        bare = strcmp(property.value, "true") == 0 ? "true" : "false";
    }
    wg_put_text(sink, first ? "{\"name\":" : ",{\"name\":");
    wg_put_json(sink, property.name);
    put_string(sink, "type", bare ? property.type : type);
    wg_put_key(sink, "value");
    (bare ? wg_put_text : wg_put_json)(sink, bare ? bare : property.value);
    wg_put_char(sink, '}');
}

static void open_layer(map_writer *out, const char *type, const char *name, bool visible,
                       wg_fix opacity)
{
    out->layers++;
    wg_put_format(out->sink, "%s\n{\"id\":%zu,\"type\":\"%s\",\"x\":0,\"y\":0,\"visible\":%s",
                  out->layers > 1 ? "," : "", out->layers, type, visible ? "true" : "false");
    put_string(out->sink, "name", name);
    put_number(out->sink, "opacity", wg_fix_to_double(WG_CLAMP(opacity, 0, WG_FIX_ONE)));
}

static void open_object(map_writer *out, bool first, const char *name, const char *class)
{
    wg_put_format(out->sink, "%s\n{\"id\":%zu,\"visible\":true", first ? "" : ",", ++out->objects);
    put_string(out->sink, "name", name);
    put_string(out->sink, "type", class);
}

static void put_box(wg_sink *sink, double x, double y, double width, double height, double rotation)
{
    put_number(sink, "x", x);
    put_number(sink, "y", y);
    put_number(sink, "width", width);
    put_number(sink, "height", height);
    put_number(sink, "rotation", rotation);
}

typedef struct gid_rows {
    const uint32_t *gids;
    size_t width;
} gid_rows;

static void put_gid(wg_sink *sink, const void *argument, size_t cell)
{
    const gid_rows *rows = argument;
    if (cell)
        wg_put_char(sink, ',');
    if (cell % rows->width == 0)
        wg_put_char(sink, '\n');
    wg_put_integer(sink, rows->gids[cell]);
}

static void put_layer(map_writer *out, const wg_plan_layer *layer)
{
    const wg_tilemap *map = &out->plan->map;
    open_layer(out, layer->gids ? "tilelayer" : "objectgroup", layer->name, true, layer->opacity);
    if (layer->gids) {
        wg_put_format(out->sink, ",\"width\":%d,\"height\":%d,\"data\":[", map->width, map->height);
        wg_put_rows(out->sink, out->plan->cells, put_gid,
                    &(gid_rows){layer->gids, (size_t)map->width});
    } else {
        wg_put_text(out->sink, ",\"draworder\":\"topdown\",\"objects\":[");
    }
    for (size_t i = 0; i < layer->objects.count; i++) {
        const wg_tile_object *object = &layer->objects.items[i];
        open_object(out, i == 0, object->name, object->class);
        put_box(out->sink, object->left, object->bottom, object->width, object->height,
                object->rotation);
        wg_put_format(out->sink, ",\"gid\":%u}", object->gid);
    }
    wg_put_text(out->sink, "]}");
}

static double number_in(const wg_table *table, const char *name, size_t row)
{
    const wg_column *column = wg_column_find(table, name);
    return column && !wg_is_text(column->type) ? wg_cell_number(column, row) : 0;
}

static const char *label_of(const wg_table *table, size_t row, char buffer[WG_NUMBER_SIZE])
{
    static const char *const columns[] = {"name", "what", "slot", "to"};
    for (size_t i = 0; i < WG_COUNT(columns); i++) {
        const wg_column *column = wg_column_find(table, columns[i]);
        const char *text = column ? wg_cell_text(table->world, column, row, buffer) : "";
        if (*text)
            return text;
    }
    return "";
}

/* A piece is the box round its tiles, with its pose among its properties. Anything else is a point
 * in the middle of its tile, and moving the point moves it. */
static void put_row(map_writer *out, const wg_table *table, size_t row, bool is_piece)
{
    char buffer[WG_NUMBER_SIZE];
    double across = out->plan->tile_width, down = out->plan->tile_height;
    open_object(out, row == 0, label_of(table, row, buffer), table->name);
    if (is_piece && wg_column_find(table, "width")) {
        put_box(out->sink, number_in(table, "left", row) * across,
                number_in(table, "top", row) * down, number_in(table, "width", row) * across,
                number_in(table, "height", row) * down, 0);
    } else {
        put_box(out->sink, (floor(number_in(table, "x", row)) + 0.5) * across,
                (floor(number_in(table, "y", row)) + 0.5) * down, 0, 0, 0);
        wg_put_text(out->sink, ",\"point\":true");
    }
    wg_put_text(out->sink, ",\"properties\":[");
    for (size_t i = 0, written = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        bool whole = column->type <= WG_I32;
        if (whole && !is_piece && (!strcmp(column->name, "x") || !strcmp(column->name, "y")))
            continue;
        const char *type = whole ? "int" : column->type == WG_FIX ? "float" : "string";
        put_property(
            out->sink, written++ == 0,
            (wg_property){column->name, type, wg_cell_text(table->world, column, row, buffer)});
    }
    wg_put_text(out->sink, "]}");
}

static void put_tables(map_writer *out)
{
    static const char *const names[] = {WG_TILED_TABLES};
    static const char *const colours[] = {"#a0a0a4", "#ffaa00", "#00c8ff"};
    for (size_t i = 0; i < WG_COUNT(names); i++) {
        const wg_table *table = wg_table_find(out->plan->world, names[i]);
        const char *plural = table ? wg_format_text(out->sink->context, "%ss", names[i]) : NULL;
        if (!plural)
            continue;
        bool is_piece = strcmp(names[i], "piece") == 0;
        open_layer(out, "objectgroup", plural, !is_piece, WG_FIX_ONE);
        put_string(out->sink, "color", colours[i]);
        wg_put_text(out->sink, ",\"draworder\":\"index\",\"objects\":[");
        for (size_t row = 0; row < table->rows; row++)
            put_row(out, table, row, is_piece);
        wg_put_text(out->sink, "]}");
    }
}

/* Writes one tile's properties, from order[*next] on. */
static void put_tile(map_writer *out, const wg_map_sheet *sheet, const uint32_t *order,
                     size_t *next)
{
    const wg_tile_property *all = out->plan->properties.items;
    uint32_t gid = all[order[*next]].gid;
    const char *class = "";
    wg_put_format(out->sink, "\n{\"id\":%u,\"properties\":[", gid - sheet->first);
    for (size_t written = 0; *next < out->plan->properties.count && all[order[*next]].gid == gid;
         ++*next) {
        wg_property property = all[order[*next]].property;
        if (*property.name)
            put_property(out->sink, written++ == 0, property);
        else
            class = property.value;
    }
    wg_put_char(out->sink, ']');
    if (*class)
        put_string(out->sink, "type", class);
    wg_put_char(out->sink, '}');
}

static bool put_sheets(map_writer *out)
{
    const wg_plan *plan = out->plan;
    size_t count = plan->properties.count, next = 0;
    uint64_t *gids = WG_NEW(plan->context, uint64_t, count);
    uint32_t *order = WG_NEW(plan->context, uint32_t, count);
    for (uint32_t i = 0; gids && order && i < count; i++) {
        gids[i] = plan->properties.items[i].gid;
        order[i] = i;
    }
    if (!gids || !order || !wg_sort(plan->context, gids, order, count))
        return false;
    for (size_t i = 0; i < plan->sheets.count; i++) {
        const wg_map_sheet *sheet = &plan->sheets.items[i];
        wg_put_format(out->sink,
                      "%s\n{\"firstgid\":%u,\"tilecount\":%u,\"columns\":%u,\"imagewidth\":%u,"
                      "\"imageheight\":%u,\"tilewidth\":%u,\"tileheight\":%u,\"margin\":%u,"
                      "\"spacing\":%u",
                      i ? "," : "", sheet->first, sheet->count, sheet->columns, sheet->image_width,
                      sheet->image_height, sheet->tile_width, sheet->tile_height, sheet->margin,
                      sheet->spacing);
        put_string(out->sink, "name", sheet->name);
        put_string(out->sink, "image", sheet->image);
        if (sheet->offset_x || sheet->offset_y)
            wg_put_format(out->sink, ",\"tileoffset\":{\"x\":%d,\"y\":%d}", sheet->offset_x,
                          sheet->offset_y);
        if (*sheet->transparent)
            put_string(out->sink, "transparentcolor", sheet->transparent);
        wg_put_text(out->sink, ",\"tiles\":[");
        while (next < count && gids[next] < sheet->first)
            next++;
        for (size_t written = 0; next < count && gids[next] - sheet->first < sheet->count;
             written++) {
            wg_put_text(out->sink, written ? "," : "");
            put_tile(out, sheet, order, &next);
        }
        wg_put_text(out->sink, "]}");
    }
    return true;
}

static bool lay_tiles(wg_plan *plan)
{
    if (plan->params->tileset.bytes)
        return wg_lay_mapped(plan);
    if (wg_has_art(plan->world) && !plan->params->generated)
        return wg_lay_art(plan);
    plan->tile_width = plan->tile_height = plan->params->tile_size;
    return wg_lay_generated(plan, NULL);
}

bool wg_write_tiled(wg_sink *sink, const wg_world *world, const wg_tiled_params *params,
                    const wg_tiled_place *place)
{
    wg_plan plan = {sink->context, world, params, place, .cells = wg_cell_count(world)};
    if (!wg_tilemap_open(sink->context, world, &plan.map) || !lay_tiles(&plan))
        return false;
    map_writer out = {sink, &plan};
    wg_put_format(sink,
                  "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\","
                  "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%d,\"height\":%d,"
                  "\"tilewidth\":%d,\"tileheight\":%d,\n\"layers\":[",
                  plan.map.width, plan.map.height, plan.tile_width, plan.tile_height);
    for (size_t i = 0; i < plan.layers.count; i++)
        put_layer(&out, &plan.layers.items[i]);
    put_tables(&out);
    wg_put_format(sink, "],\n\"nextlayerid\":%zu,\"nextobjectid\":%zu,\n\"tilesets\":[",
                  out.layers + 1, out.objects + 1);
    if (!put_sheets(&out))
        return false;
    wg_put_text(sink, "],\n\"properties\":[");
    wg_put_record(sink, &plan);
    wg_put_text(sink, "]}\n");
    return !wg_failed(sink->context);
}
