/* Textures and sprites want a whole number of pixels a tile, so a level is painted at the next
 * such size and then averaged down. Symbols and lettering go on last, at the picture's own size. */
#include "draw/level/level.h"

#include "base/parallel.h"
#include "draw/level/block.h"
#include "draw/level/doors.h"
#include "draw/level/overlay.h"
#include "draw/level/roofs.h"
#include "draw/network/overlay.h"
#include "draw/scene/graticule.h"

/* In pixels. */
enum {
    USUAL_SIDE = 2304,   /* of the picture, or less */
    LARGEST_SIDE = 4096, /* of a default picture */
    USUAL_TILE = 32,     /* or less */
    LEAST_TILE = 5,      /* that shows textures well */
    BLOCK_SIDE = 224,    /* so that a block stays in the cache */
    SPARE_AREA = 1 << 22 /* that may be painted just for a finer picture */
};
enum { LEAST_REPEAT = 6, AMPLE_REPEAT = 13, MOST_REPEAT = 48 }; /* tiles */
enum { LEAST_BLOCKS = 10 }; /* along a level, before longer repeats are worth their making */

static bool frame(wg_context *context, wg_scene *scene)
{
    (void)context;
    int columns = scene->world->space.columns, rows = scene->world->space.rows;
    int longer = WG_MAX(columns, rows), width = WG_OR(scene->params.width, 0);
    if (!width && longer <= LARGEST_SIDE)
        width =
            columns * WG_CLAMP(USUAL_SIDE / longer, WG_MIN(4, LARGEST_SIDE / longer), USUAL_TILE);
    else if (!width)
        width = WG_MAX(1, columns * LARGEST_SIDE / longer);
    double scale = (double)width / columns;
    int height = (int)WG_MAX(rows * scale + 0.5, 1);
    scene->view = (wg_view){width, height, WG_FLAT, scale};
    return true;
}

typedef struct painting {
    wg_scenery scenery;
    wg_image image; /* of the tiles from left, top, at a whole number of pixels each */
    int left, top;  /* the corner of a block */
    int across;     /* blocks */
} painting;

static bool paint_blocks(wg_context *worker, void *argument, size_t begin, size_t end)
{
    painting *job = argument;
    const wg_weave *weave = &job->scenery.materials->weave;
    wg_easel *easel = wg_easel_new(worker, weave);
    if (!easel)
        return false;
    for (int i = (int)begin; i < (int)end; i++) {
        int x = i % job->across * weave->tiles, y = i / job->across * weave->tiles;
        wg_image_window window = {&job->image, x * weave->tile_pixels, y * weave->tile_pixels};
        window.right = WG_MIN(window.left + weave->side, job->image.width);
        window.bottom = WG_MIN(window.top + weave->side, job->image.height);
        wg_paint_surfaces(easel, &job->scenery, job->left + x, job->top + y, &window);
        wg_paint_things(&job->scenery, job->left + x, job->top + y, &window);
    }
    return true;
}

static bool paint_tiles(wg_context *context, const wg_scene *scene, wg_materials *materials,
                        const wg_tilemap *map, int pixels, wg_image *image)
{
    const wg_view *view = &scene->view;
    painting job = {{materials, map->width, map->height, map->tile}, *image};
    bool used[WG_GLYPHS];
    uint8_t usual = wg_scenery_count(&job.scenery, used);

    int longest =
        WG_CLAMP(WG_MIN(map->width, map->height) / LEAST_BLOCKS, AMPLE_REPEAT, MOST_REPEAT);
    int repeat = WG_CLAMP(BLOCK_SIDE / pixels, LEAST_REPEAT, longest);
    wg_tile_range seen = wg_tiles_in_view(scene);
    job.left = seen.left / repeat * repeat;
    job.top = seen.top / repeat * repeat;
    int columns = seen.right - job.left, rows = seen.bottom - job.top;
    bool exact =
        !view->window && image->width == pixels * columns && image->height == pixels * rows;

    job.scenery.seed = wg_world_seed(scene->world, "picture");
    job.across = (columns + repeat - 1) / repeat;
    size_t blocks = (size_t)job.across * (size_t)((rows + repeat - 1) / repeat);
    if ((!exact && !wg_image_new(context, pixels * columns, pixels * rows, &job.image)) ||
        !wg_materials_fill(context, materials, used, pixels, repeat) ||
        !wg_scenery_measure(context, &job.scenery, usual) ||
        !wg_parallel(context, blocks, 2, paint_blocks, &job) ||
        !wg_paint_roofs(context, scene, materials, map,
                        (wg_roof_view){pixels, job.left * pixels, job.top * pixels}, &job.image))
        return false;
    if (!view->window)
        return exact || wg_image_resample(context, &job.image, image);
    double step = pixels / view->scale;
    return wg_image_resample_part(context, &job.image, view->left * step - job.left * pixels,
                                  view->top * step - job.top * pixels, step, image);
}

/* Pixels a tile to paint at, or 0 if textures would cost too much to be seen so small. */
static int choose_tile_pixels(const wg_scene *scene, const wg_tilemap *map)
{
    const wg_view *view = &scene->view;
    wg_tile_range seen = wg_tiles_in_view(scene);
    int columns = seen.right - seen.left, rows = seen.bottom - seen.top;
    int side = WG_MAX(columns, rows) + (view->window ? MOST_REPEAT : 0);
    double tiles = (double)columns * rows, area = (double)view->width * view->height;
    double affordable = WG_MIN(WG_MAX(SPARE_AREA, 2.25 * area), (double)WG_MAX_PIXELS);
    int needed = WG_MIN((view->whole.width + map->width - 1) / map->width, WG_MAX_TILE_PIXELS);
    if (needed >= LEAST_TILE - 1 && needed * map->width == view->whole.width)
        return needed;
    for (int pixels = WG_MAX(needed, LEAST_TILE); pixels >= WG_MAX(needed, 2); pixels--)
        if (tiles * pixels * pixels <= affordable && pixels * side <= WG_MAX_PICTURE)
            return pixels;
    return 0;
}

static bool paint_level(wg_context *context, const wg_scene *scene, wg_image *image)
{
    wg_tilemap map;
    if (!wg_tilemap_open(context, scene->world, &map))
        return false;
    wg_materials *materials = wg_materials_open(context, scene, &map);
    if (!materials)
        return false;
    int pixels = choose_tile_pixels(scene, &map);
    bool painted = pixels ? paint_tiles(context, scene, materials, &map, pixels, image)
                          : wg_paint_overview(context, materials, &map, &scene->view, image) &&
                                wg_paint_roofs(context, scene, materials, &map,
                                               (wg_roof_view){scene->view.scale, scene->view.left,
                                                              scene->view.top},
                                               image);
    return painted && (scene->params.bare || wg_paint_marks(context, scene, materials, image));
}

static bool draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    wg_image own, *image = canvas->image ? canvas->image : &own;
    if ((!canvas->image && !wg_image_new(context, canvas->width, canvas->height, &own)) ||
        !paint_level(context, scene, image))
        return false;
    if (!canvas->image)
        wg_draw_image(canvas, image, 0, 0);
    if (scene->params.graticule && !wg_draw_graticule(context, scene, canvas))
        return false;
    if (scene->params.joints)
        wg_draw_joints(scene, canvas);
    if (!scene->params.bare && !wg_draw_doors(context, scene, canvas))
        return false;
    if (!scene->params.bare && !scene->params.no_labels)
        wg_draw_level_labels(scene, canvas);
    return !wg_failed(context) && wg_network_draw(context, scene, canvas);
}

const wg_painter wg_level_painter = {"level", frame, draw};
