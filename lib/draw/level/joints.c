/* Shows how a level was put together: its boxes, the outline of each piece, and the joints. */
#include "base/format.h"
#include "draw/level/overlay.h"

typedef struct drawing {
    const wg_scene *scene;
    wg_canvas *canvas;
    float line; /* the width of a thin one, in pixels */
} drawing;

static wg_point point_of(const drawing *work, double x, double y)
{
    wg_point point = {0, 0};
    wg_view_point(&work->scene->view, x, y, &point);
    return point;
}

/* The palette's colour for PREFIX.KIND, or else for PREFIX. */
static wg_colour colour_of(const drawing *work, const char *prefix, const char *kind)
{
    char name[2 * WG_NAME_SIZE];
    wg_print(name, sizeof name, "%s.%.60s", prefix, kind);
    const wg_palette *palette = &work->scene->palette;
    return wg_palette_or(palette, name, wg_palette_colour(palette, prefix));
}

static void draw_boxes(const drawing *work)
{
    const wg_world *world = work->scene->world;
    const char *setting = wg_get(world, "box");
    int side;
    if (!setting || !wg_parse_int(setting, 1, WG_MAX_GRID, &side))
        return;
    const wg_table *boxes = wg_table_find(world, "box");
    const int32_t *x = wg_cells(boxes, "x", WG_I32), *y = wg_cells(boxes, "y", WG_I32);
    const wg_str *state = wg_cells(boxes, "state", WG_STR);
    float pixels = (float)(side * work->scene->view.scale);
    for (size_t row = 0; x && y && state && row < boxes->rows; row++) {
        wg_point corner = point_of(work, x[row], y[row]);
        wg_colour tint = colour_of(work, "box", wg_text(world, state[row]));
        if (tint.alpha)
            wg_fill_rectangle(work->canvas, corner.x, corner.y, pixels, pixels, tint);
    }
    wg_colour ink = colour_of(work, "box", "line");
    float width = (float)work->canvas->width, height = (float)work->canvas->height;
    for (int at = side; pixels >= 4 && at < WG_MAX(world->space.columns, world->space.rows);
         at += side) {
        wg_point corner = point_of(work, at, at);
        wg_fill_rectangle(work->canvas, corner.x - work->line / 2, 0, work->line, height, ink);
        wg_fill_rectangle(work->canvas, 0, corner.y - work->line / 2, width, work->line, ink);
    }
}

/* Marks every side of a tile at which one zone meets another, or none. */
static void draw_zones(const drawing *work)
{
    const wg_world *world = work->scene->world;
    const uint32_t *zones = wg_layer(world, "zone", WG_U32);
    float tile = (float)work->scene->view.scale, line = work->line;
    wg_colour ink = colour_of(work, "box", "piece");
    int width = world->space.columns;
    wg_tile_range seen = wg_tiles_in_view(work->scene);
    for (int y = seen.top; zones && tile >= 2 && y < seen.bottom; y++) {
        const uint32_t *zone = zones + (size_t)y * (size_t)width;
        for (int x = seen.left; x < seen.right; x++) {
            wg_point at = point_of(work, x, y);
            if (x && zone[x] != zone[x - 1])
                wg_fill_rectangle(work->canvas, at.x - line / 2, at.y, line, tile, ink);
            if (y && zone[x] != zone[x - width])
                wg_fill_rectangle(work->canvas, at.x, at.y - line / 2, tile, line, ink);
        }
    }
}

static void draw_joint_rows(const drawing *work)
{
    const wg_world *world = work->scene->world;
    const wg_table *joints = wg_table_find(world, "joint");
    const wg_fix *ax = wg_cells(joints, "ax", WG_FIX), *ay = wg_cells(joints, "ay", WG_FIX);
    const wg_fix *bx = wg_cells(joints, "bx", WG_FIX), *by = wg_cells(joints, "by", WG_FIX);
    const wg_str *kind = wg_cells(joints, "kind", WG_STR);
    wg_colour halo = wg_palette_colour(&work->scene->palette, "level.halo");
    float line = work->line;
    for (size_t row = 0; ax && ay && bx && by && row < joints->rows; row++) {
        wg_point ends[] = {point_of(work, wg_fix_to_double(ax[row]), wg_fix_to_double(ay[row])),
                           point_of(work, wg_fix_to_double(bx[row]), wg_fix_to_double(by[row]))};
        wg_colour ink = colour_of(work, "joint", kind ? wg_text(world, kind[row]) : "");
        wg_stroke(work->canvas, ends, 2, (wg_pen){halo, 3.5f * line});
        for (int end = 0; end < 2; end++)
            wg_fill_disc(work->canvas, ends[end], 3.6f * line, halo);
        wg_stroke(work->canvas, ends, 2, (wg_pen){ink, 1.8f * line});
        for (int end = 0; end < 2; end++)
            wg_fill_disc(work->canvas, ends[end], 2.6f * line, ink);
    }
}

void wg_draw_joints(const wg_scene *scene, wg_canvas *canvas)
{
    drawing work = {scene, canvas, (float)WG_MAX(0.6, scene->view.scale / 10)};
    wg_group_open(canvas, "joints");
    draw_boxes(&work);
    draw_zones(&work);
    draw_joint_rows(&work);
    wg_group_close(canvas);
}
