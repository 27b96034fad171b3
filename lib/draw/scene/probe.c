#include "draw/scene/probe.h"

#include "space/cube.h"

static void put_pair(wg_sink *sink, const char *name, double x, double y)
{
    wg_put_format(sink, ",\"%s\":[", name);
    wg_put_float(sink, (float)x);
    wg_put_char(sink, ',');
    wg_put_float(sink, (float)y);
    wg_put_char(sink, ']');
}

static bool find_position(const wg_view *view, wg_pair pixel, wg_pair *position)
{
    wg_vec3 direction;
    if (view->projection == WG_FLAT)
        *position = (wg_pair){(pixel.x - view->origin_x) / view->scale,
                              (pixel.y - view->origin_y) / view->scale};
    else if (wg_view_unproject(view, (wg_point){(float)pixel.x, (float)pixel.y}, &direction))
        wg_vec3_to_lon_lat(direction, &position->x, &position->y);
    else
        return false;
    return true;
}

/* WG_NONE off the grid, or where there is none. */
static uint32_t find_cell(wg_context *context, const wg_space *space, wg_pair at)
{
    wg_cube cube;
    if (space->kind == WG_CUBE && wg_cube_open(context, space->columns, &cube))
        return wg_cube_cell_at(&cube, wg_vec3_from_lon_lat(at.x, at.y));
    if (space->kind != WG_GRID || at.x < 0 || at.y < 0 || at.x >= space->columns ||
        at.y >= space->rows)
        return WG_NONE;
    return (uint32_t)at.y * (uint32_t)space->columns + (uint32_t)at.x;
}

/* From the legend for a glyph, and from the table of the layer's own name for a number. */
static const char *name_of_value(const wg_world *world, const wg_column *layer, double value)
{
    if (layer->type == WG_STR)
        return wg_text(world, (wg_str)value);
    bool glyph = layer->type == WG_GLYPH;
    const wg_table *table = wg_table_find(world, glyph ? "legend" : layer->name);
    const wg_column *id = wg_column_find(table, glyph ? "glyph" : "id");
    const wg_str *name = wg_cells(table, "name", WG_STR);
    for (size_t row = 0; id && name && row < table->rows; row++) {
        double own = wg_cell_number(id, row);
        if (id->type == WG_STR)
            own = (uint8_t)*wg_text(world, (wg_str)own);
        if (own == value)
            return wg_text(world, name[row]);
    }
    return NULL;
}

static void put_values(wg_sink *sink, const wg_world *world, uint32_t cell)
{
    wg_put_format(sink, ",\"cell\":%u,\"values\":{", cell);
    for (size_t at = 0; at < world->layer_count; at++) {
        const wg_column *layer = &world->layers[at];
        double value = wg_cell_number(layer, cell);
        const char *name = name_of_value(world, layer, value);
        wg_put_format(sink, "%s\"%s\":", at ? "," : "", layer->name);
        if (name)
            wg_put_json(sink, name);
        else if (layer->type == WG_F32 || layer->type == WG_FIX)
            wg_put_float(sink, (float)value);
        else
            wg_put_integer(sink, (int64_t)value);
    }
    wg_put_char(sink, '}');
}

bool wg_write_probe(wg_sink *sink, const wg_scene *scene, wg_maybe_pair pixel,
                    wg_maybe_pair position)
{
    const wg_view *view = &scene->view;
    wg_put_format(sink, "{\"whole\":[%d,%d]", view->whole.width, view->whole.height);
    if (view->projection != WG_FLAT)
        put_pair(sink, "at", scene->centre.x, scene->centre.y);
    wg_put_text(sink, ",\"scale\":");
    wg_put_float(sink, (float)view->scale);
    if (position.given) {
        wg_point found;
        pixel.given = wg_view_point(view, position.value.x, position.value.y, &found);
        pixel.value = (wg_pair){found.x, found.y};
    } else {
        if (!pixel.given)
            pixel = (wg_maybe_pair){{view->width / 2.0, view->height / 2.0}, true};
        position.given = find_position(view, pixel.value, &position.value);
    }
    if (pixel.given)
        put_pair(sink, "pixel", pixel.value.x, pixel.value.y);
    if (position.given) {
        put_pair(sink, "position", position.value.x, position.value.y);
        uint32_t cell = find_cell(sink->context, &scene->world->space, position.value);
        if (cell != WG_NONE)
            put_values(sink, scene->world, cell);
    }
    wg_put_text(sink, "}\n");
    return wg_sink_flush(sink);
}
