/* Names a town's market, its main buildings and its gates, as far as there is room. */
#include "draw/level/roofs.h"

enum { LEAST_SIZE = 11, GREATEST_SIZE = 26, SIDES_TO_SIZE = 95 }; /* pixels */
#define LEAST_SCALE 3.0                                           /* pixels a tile */

/* Positions are in pixels of the whole picture, so that a window shows the same names. */
typedef struct namer {
    const wg_scene *scene;
    wg_canvas *canvas;
    WG_ARRAY(wg_rectangle) taken;
    wg_lettering lettering;
} namer;

static bool is_clear(const namer *job, wg_rectangle box)
{
    for (size_t i = 0; i < job->taken.count; i++) {
        wg_rectangle other = job->taken.items[i];
        if (box.left < other.right && other.left < box.right && box.top < other.bottom &&
            other.top < box.bottom)
            return false;
    }
    return box.left >= 0 && box.top >= 0 && box.right <= (float)job->scene->view.whole.width &&
           box.bottom <= (float)job->scene->view.whole.height;
}

/* Below the tiles, or else above them. */
static void write_name(namer *job, wg_rectangle tiles, const char *name)
{
    const wg_view *view = &job->scene->view;
    float size = job->lettering.size, half = wg_text_width(job->canvas, name, &job->lettering) / 2;
    float scale = (float)view->scale;
    for (int above = 0; name[0] && above < 2; above++) {
        wg_point at = {(tiles.left + tiles.right) / 2 * scale,
                       above ? tiles.top * scale - size * 0.7F
                             : tiles.bottom * scale + size * 0.7F};
        wg_rectangle box = wg_rectangle_around(at, half + size / 2, size * 0.8F);
        if (!is_clear(job, box) || !WG_PUSH(job->canvas->context, job->taken, box))
            continue;
        at = (wg_point){at.x - (float)view->left,
                        at.y - (float)view->top + size * WG_CAP_HEIGHT / 2};
        if (wg_view_meets(view, wg_rectangle_around(at, half + size, 2 * size)))
            wg_draw_text(job->canvas, at, name, &job->lettering);
        return;
    }
}

/* The bounds of the piece on a tile, or else the tiles round it. */
static wg_rectangle tiles_at(const wg_world *world, int x, int y)
{
    const uint32_t *zone = wg_layer(world, "zone", WG_U32);
    const wg_table *pieces = wg_table_find(world, "piece");
    const int32_t *left = wg_cells(pieces, "left", WG_I32), *top = wg_cells(pieces, "top", WG_I32);
    const uint32_t *width = wg_cells(pieces, "width", WG_U32),
                   *height = wg_cells(pieces, "height", WG_U32);
    const uint32_t *id = wg_cells(pieces, "id", WG_U32);
    bool known = zone && id && left && top && width && height && x >= 0 && y >= 0 &&
                 x < world->space.columns && y < world->space.rows;
    for (size_t row = 0; known && row < pieces->rows; row++)
        if (id[row] == zone[(size_t)y * (size_t)world->space.columns + (size_t)x])
            return (wg_rectangle){(float)left[row], (float)top[row],
                                  (float)left[row] + (float)width[row],
                                  (float)top[row] + (float)height[row]};
    return wg_rectangle_around((wg_point){(float)x + 1, (float)y + 1}, 2, 2);
}

/* Of the first `most` rows, those that `flag` picks; or all if it is NULL. */
static void name_rows(namer *job, const char *table_name, const char *x_name, const char *y_name,
                      const char *flag, size_t most)
{
    enum { MOST_NAMES = 64 };
    const wg_table *table = wg_table_find(job->scene->world, table_name);
    const int32_t *x = wg_cells(table, x_name, WG_I32), *y = wg_cells(table, y_name, WG_I32);
    const wg_str *name = wg_cells(table, "name", WG_STR);
    const uint8_t *picked = flag ? wg_cells(table, flag, WG_U8) : NULL;
    for (size_t row = 0; x && y && name && row < WG_MIN(table->rows, most); row++)
        if (job->taken.count < MOST_NAMES && (!flag || (picked && picked[row])))
            write_name(job, tiles_at(table->world, x[row], y[row]),
                       wg_text(table->world, name[row]));
}

void wg_draw_town_names(const wg_scene *scene, wg_canvas *canvas, wg_lettering lettering)
{
    const wg_view *view = &scene->view;
    namer job = {scene, canvas, .lettering = lettering};
    if (view->scale < LEAST_SCALE || !wg_table_find(scene->world, "building"))
        return;
    job.lettering.size = view->sign_scale > 0 ? (LEAST_SIZE + 2) * view->sign_scale
                                              : (float)WG_CLAMP(view->whole.width / SIDES_TO_SIZE,
                                                                LEAST_SIZE, GREATEST_SIZE);
    job.lettering.italic = true;
    name_rows(&job, "street", "ax", "ay", NULL, 1);
    name_rows(&job, "gateway", "x", "y", NULL, SIZE_MAX);
    job.lettering.italic = false;
    name_rows(&job, "building", "x", "y", "main", SIZE_MAX);
}
