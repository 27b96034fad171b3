/* Each pixel is the mean of the tiles that it covers. Whatever stands up is lit on the upper left
 * and casts a shadow, so that shapes read even at one pixel a tile. */
#include "draw/level/overlay.h"

#include "base/parallel.h"

enum { CHUNK_ROWS = 32 };
enum { OPEN, SHADOWED, EDGE, INSIDE, LIGHTS }; /* bit 1: the tile stands up; bit 0: its neighbour */

typedef struct overview {
    const wg_tilemap *map;
    const wg_view *view;
    wg_image *image;
    bool stands[WG_GLYPHS];
    wg_colour colour[WG_GLYPHS][LIGHTS];
} overview;

static wg_colour mean_of(const overview *job, int left, int top, int right, int bottom)
{
    uint64_t red = 0, green = 0, blue = 0,
             count = (uint64_t)(right - left) * (uint64_t)(bottom - top);
    for (int y = top; y < bottom; y++) {
        const uint8_t *row = job->map->tile + (size_t)y * (size_t)job->map->width;
        const uint8_t *above = y ? row - job->map->width : row;
        for (int x = left; x < right; x++) {
            int light = 2 * job->stands[row[x]] + job->stands[above[x - (x > 0)]];
            wg_colour colour = job->colour[row[x]][light];
            if (count == 1)
                return colour;
            red += colour.red;
            green += colour.green;
            blue += colour.blue;
        }
    }
    float share = 1 / (float)count;
    return (wg_colour){wg_channel((float)red * share), wg_channel((float)green * share),
                       wg_channel((float)blue * share), 255};
}

static bool paint_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const overview *job = argument;
    const wg_view *view = job->view;
    int width = job->image->width;
    int64_t columns = job->map->width, rows = job->map->height;
    int *edge = WG_NEW(worker, int, (size_t)width + 1);
    if (!edge)
        return false;
    for (int x = 0; x <= width; x++)
        edge[x] = (int)((x + view->left) * columns / view->whole.width);
    for (int y = (int)begin; y < (int)end; y++) {
        int top = (int)((y + view->top) * rows / view->whole.height);
        int bottom = WG_MAX(top + 1, (int)((y + view->top + 1) * rows / view->whole.height));
        for (int x = 0; x < width; x++)
            *wg_pixel(job->image, x, y) =
                mean_of(job, edge[x], top, WG_MAX(edge[x] + 1, edge[x + 1]), bottom);
    }
    return true;
}

bool wg_paint_overview(wg_context *context, const wg_materials *materials, const wg_tilemap *map,
                       const wg_view *view, wg_image *image)
{
    overview job = {map, view, image};
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++) {
        const wg_material *material = &materials->of_glyph[glyph];
        if (!material->look)
            continue;
        wg_colour own = wg_colour_mix(material->colours[0], material->colours[1], 0.5f);
        own.alpha = 255;
        bool fades = material->look->trait[WG_TRAIT_DEPTH] > 0;
        wg_colour inner = wg_colour_mix(own, material->colours[2], fades ? 0.9f : 0);
        job.stands[glyph] = material->kind >= WG_LOOK_WALL && material->tile_class == WG_BLOCKED;
        job.colour[glyph][OPEN] =
            wg_colour_mix(own, inner, material->tile_class == WG_SHALLOW ? 0.3f : 1);
        job.colour[glyph][SHADOWED] = wg_colour_shade(job.colour[glyph][OPEN], 0.75f);
        job.colour[glyph][EDGE] = own;
        job.colour[glyph][INSIDE] = wg_colour_shade(inner, 0.85f);
    }
    return wg_parallel(context, (size_t)image->height, CHUNK_ROWS, paint_rows, &job);
}
