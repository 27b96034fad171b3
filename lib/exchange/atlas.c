#include "exchange/atlas.h"

#include "world/stream.h"

static bool put_file(const wg_folder *folder, const char *name, wg_sink *sink)
{
    return !wg_failed(sink->context) &&
           folder->put(sink->context, folder->user, name, sink->bytes, sink->size);
}

static bool write_picture(wg_context *context, const wg_folder *folder, const char *name,
                          const wg_scene *scene)
{
    wg_scope scope = wg_scope_open(context);
    wg_sink png = wg_sink_to_memory(context);
    bool written = wg_scene_write_png(&png, scene) && put_file(folder, name, &png);
    wg_scope_close(context, scope);
    return written;
}

static void put_member(wg_sink *sink, const char *name, const char *text)
{
    wg_put_format(sink, ",\"%s\":", name);
    wg_put_json(sink, text ? text : "");
}

/* Opens the call that hands a picture's data to the page. */
static void put_opening(wg_sink *sink, const char *function, const wg_scene *scene)
{
    wg_sink pipeline = wg_sink_to_memory(sink->context);
    wg_put_pipeline(&pipeline, scene->world);
    wg_put_format(sink, "%s({\"width\":%d,\"height\":%d", function, scene->view.width,
                  scene->view.height);
    put_member(sink, "seed", scene->world->seed);
    put_member(sink, "command", wg_sink_text(&pipeline));
}

/* To a tenth. */
static void put_pixels(wg_sink *sink, float value)
{
    double held = value > -WG_MAX_PICTURE ? WG_MIN(value, 2 * WG_MAX_PICTURE) : -WG_MAX_PICTURE;
    wg_put_fix(sink, (wg_fix)round(held * 10) * (WG_FIX_ONE / 10));
}

/* A table's rows as objects, with x and y as the pixel of the position moved by `offset`. */
static void put_rows(wg_sink *sink, const char *member, const wg_scene *scene, const char *name,
                     double offset)
{
    const wg_table *table = wg_table_find(scene->world, name);
    const wg_column *x = wg_column_find(table, "x"), *y = wg_column_find(table, "y");
    wg_put_format(sink, ",\"%s\":[", member);
    for (size_t row = 0; x && y && row < table->rows; row++) {
        wg_point pixel = {0};
        wg_view_point(&scene->view, wg_cell_number(x, row) + offset,
                      wg_cell_number(y, row) + offset, &pixel);
        wg_put_text(sink, row ? ",\n{\"x\":" : "\n{\"x\":");
        put_pixels(sink, pixel.x);
        wg_put_text(sink, ",\"y\":");
        put_pixels(sink, pixel.y);
        for (const wg_column *column = table->columns;
             column < table->columns + table->column_count; column++) {
            if (column->type == WG_STR) {
                put_member(sink, column->name,
                           wg_text(scene->world, ((const wg_str *)column->cells)[row]));
            } else if (column != x && column != y) {
                wg_put_format(sink, ",\"%s\":", column->name);
                wg_put_number_cell(sink, column, row);
            }
        }
        wg_put_char(sink, '}');
    }
    wg_put_char(sink, ']');
}

bool wg_atlas_write_world(wg_context *context, const wg_folder *folder, const wg_world *world,
                          const wg_picture_params *params)
{
    static const char *const page[][2] = {
        {"atlas", "atlas.js"}, {"style", "style.css"}, {"index", WG_ATLAS_PAGE}};
    for (size_t i = 0; i < WG_COUNT(page); i++) {
        wg_source file = wg_shared("atlas", page[i][0]);
        if (!folder->put(context, folder->user, page[i][1], file.bytes, file.size))
            return false;
    }
    wg_picture_params unlettered = *params;
    wg_scene scene;
    unlettered.no_labels = true;
    if (!wg_scene_open(context, world, &unlettered, &scene) ||
        !write_picture(context, folder, "map.png", &scene))
        return false;
    wg_sink data = wg_sink_to_memory(context);
    put_opening(&data, "showWorld", &scene);
    put_rows(&data, "places", &scene, "node", 0);
    wg_put_text(&data, "});\n");
    return put_file(folder, "world.js", &data);
}

bool wg_atlas_write_level(wg_context *context, const wg_folder *folder, const wg_world *level,
                          uint32_t id, const wg_picture_params *params)
{
    const double tile_centre = 0.5;
    const char *picture = wg_format_text(context, "levels/%u.png", id);
    const char *script = wg_format_text(context, "levels/%u.js", id);
    wg_picture_params unlettered = *params;
    wg_scene scene;
    unlettered.no_labels = true;
    if (!picture || !script || !wg_scene_open(context, level, &unlettered, &scene) ||
        !write_picture(context, folder, picture, &scene))
        return false;
    wg_sink data = wg_sink_to_memory(context);
    put_opening(&data, "showLevel", &scene);
    wg_put_format(&data, ",\"id\":%u", id);
    put_member(&data, "kit", wg_get(level, "kit"));
    put_member(&data, "site", wg_get(level, "site"));
    put_rows(&data, "exits", &scene, "exit", tile_centre);
    put_rows(&data, "marks", &scene, "mark", tile_centre);
    wg_put_text(&data, "});\n");
    return put_file(folder, script, &data);
}
