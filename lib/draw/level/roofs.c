/* Roofs are painted a band of rows at a time, with a height for each pixel. So the highest shows
 * where they meet, and one slanting sweep casts every shadow. */
#include "draw/level/roofs.h"

#include "base/format.h"
#include "base/parallel.h"
#include "base/random.h"
#include "draw/level/roof_shape.h"

#define SUN_DROP 2.6F /* tiles that a shadow falls for each that it goes across and down */
#define SHADE 0.36F
enum { LEAST_BAND = 96 /* rows */, MOST_STOREYS = 12 };

typedef struct roofer {
    const wg_scene *scene;
    const wg_materials *materials;
    const wg_tilemap *map;
    wg_roof_view view;
    wg_image *image;
    WG_ARRAY(wg_roof_shape) shapes;
    WG_ARRAY(wg_rectangle) extents;
    int margin, band; /* pixels: the longest shadow; rows */
} roofer;

/* The southern wall gives the colour of the front, and its door. */
static void look_below(const roofer *job, wg_roof_shape *roof)
{
    const wg_tilemap *map = job->map;
    const uint8_t *row = map->tile + (size_t)(roof->walls.bottom - 1) * (size_t)map->width;
    for (int x = (int)roof->walls.left; x < (int)roof->walls.right; x++) {
        const wg_material *material = &job->materials->of_glyph[row[x] % WG_GLYPHS];
        if (material->kind == WG_LOOK_WALL && 2 * x < (int)(roof->walls.left + roof->walls.right))
            roof->wall = material->colours[0];
        if (material->kind == WG_LOOK_THING && material->tile_class == WG_FLOOR)
            roof->door = (float)x + 0.5F;
    }
}

static wg_ramp material_entry(const roofer *job, wg_ramp *known, wg_str material)
{
    char name[2 * WG_NAME_SIZE];
    if (known[material].count)
        return known[material];
    wg_print(name, sizeof name, "roof.%.100s", wg_text(job->scene->world, material));
    known[material] = wg_palette_ramp(&job->scene->palette, name);
    if (!known[material].count)
        known[material] = wg_palette_ramp(&job->scene->palette, "roof");
    return known[material];
}

static bool read_roofs(wg_context *context, roofer *job)
{
    static const char *const grains[] = {"roof", "thatch", "plaster", NULL}; /* as looks */
    enum { BUILDING, LEFT, TOP, WIDTH, HEIGHT, STOREYS, RIDGE, CHIMNEY };
    static const char *const names[] = {"building", "left",    "top",   "width",
                                        "height",   "storeys", "ridge", "chimney"};
    const wg_world *world = job->scene->world;
    const wg_table *table = wg_table_find(world, "roof");
    const wg_str *form = wg_cells(table, "form", WG_STR),
                 *material = wg_cells(table, "material", WG_STR);
    const wg_column *columns[WG_COUNT(names)];
    wg_ramp *known = WG_NEW(context, wg_ramp, world->text_count);
    wg_colour wall = wg_palette_colour(&job->scene->palette, "wall"),
              trim = wg_palette_colour(&job->scene->palette, "level.trim");
    wg_ramp washes = wg_palette_ramp(&job->scene->palette, "level.wash");
    bool whole = form && material;
    for (size_t i = 0; i < WG_COUNT(names); i++)
        whole &= (columns[i] = wg_column_find(table, names[i])) != NULL;
    for (size_t row = 0; known && whole && row < table->rows; row++) {
        double cell[WG_COUNT(names)];
        for (size_t i = 0; i < WG_COUNT(names); i++)
            cell[i] = wg_cell_number(columns[i], row);
        int kind = wg_find_word(wg_roof_forms, wg_text(world, form[row]));
        wg_ramp entry = material_entry(job, known, material[row]);
        if (kind == WG_ROOF_NONE || !entry.count ||
            !(cell[LEFT] >= 0 && cell[TOP] >= 0 && cell[WIDTH] >= 1 && cell[HEIGHT] >= 1 &&
              cell[LEFT] + cell[WIDTH] <= job->map->width &&
              cell[TOP] + cell[HEIGHT] <= job->map->height))
            continue;
        uint64_t place = wg_mix((uint64_t)(cell[TOP] * WG_MAX_GRID + cell[LEFT]));
        uint64_t own = cell[BUILDING] > 0 && cell[BUILDING] <= UINT32_MAX
                           ? wg_mix((uint64_t)cell[BUILDING])
                           : 0;
        wg_colour colour = wg_colour_mix(entry.stops[0].colour, entry.stops[entry.count > 1].colour,
                                         (float)(own & 255) / 255);
        int grain = wg_find_word(grains, entry.stops->look);
        wg_roof_shape roof = {
            {(float)cell[LEFT], (float)cell[TOP], (float)(cell[LEFT] + cell[WIDTH]),
             (float)(cell[TOP] + cell[HEIGHT])},
            .form = (wg_roof_form)WG_MAX(kind, 0),
            .grain = (wg_roof_grain)WG_MAX(grain, 0),
            .runs_down = cell[RIDGE] > 0,
            .has_chimney = cell[CHIMNEY] > 0,
            .storeys = (int)WG_CLAMP(cell[STOREYS], 1, MOST_STOREYS),
            .door = -1,
            .colour = wg_colour_shade(colour, 0.93F + (float)(own >> 8 & 255) / 1800),
            .wall = wall,
            .trim = trim,
            .seed = place};
        look_below(job, &roof);
        if (washes.count && roof.form <= WG_ROOF_FLAT) {
            wg_colour wash = washes.stops[(own >> 16) % washes.count].colour;
            roof.wall = wg_colour_mix(roof.wall, (wg_colour){wash.red, wash.green, wash.blue, 255},
                                      (float)(wash.alpha * roof.wall.blue) / (255 * 255));
        }
        if (!WG_PUSH(context, job->extents, wg_raise_roof(&roof)) ||
            !WG_PUSH(context, job->shapes, roof))
            return false;
    }
    return known;
}

/* The rows of a band, with the margin above and to the left that its shadows come from. */
typedef struct band {
    int top, bottom, width;
    wg_roof_point *points;
} band;

static void cover(const roofer *job, const band *rows, size_t roof)
{
    wg_rectangle extent = job->extents.items[roof];
    double scale = job->view.scale;
    int top = (int)fmax(floor(extent.top * scale) - job->view.top, rows->top);
    int bottom = (int)fmin(ceil(extent.bottom * scale) - job->view.top, rows->bottom);
    int left = (int)fmax(floor(extent.left * scale) - job->view.left, -job->margin);
    int right = (int)fmin(ceil(extent.right * scale) - job->view.left, job->image->width);
    for (int y = top; y < bottom; y++) {
        wg_roof_point *row =
            rows->points + (size_t)(y - rows->top) * (size_t)rows->width + job->margin;
        for (int x = left; x < right; x++) {
            wg_point at = {(float)((x + job->view.left + 0.5) / scale),
                           (float)((y + job->view.top + 0.5) / scale)};
            wg_roof_point point = wg_roof_at(&job->shapes.items[roof], at, (float)(1 / scale));
            if (point.height > row[x].height)
                row[x] = point;
        }
    }
}

/* Heights are whole steps, so that a shadow is the same wherever its band or window starts. */
static void shade_band(const roofer *job, const band *rows, int32_t *shadow)
{
    enum { STEPS = 4096 /* to a tile */, BLUR = STEPS / 3 };
    int32_t drop = (int32_t)(SUN_DROP * STEPS / job->view.scale) + 1;
    for (int y = rows->top; y < rows->bottom; y++) {
        const wg_roof_point *row = rows->points + (size_t)(y - rows->top) * (size_t)rows->width;
        int32_t *slant = shadow + (rows->bottom - y);
        for (int x = 0; x < rows->width; x++) {
            int32_t height = (int32_t)(row[x].height * STEPS), depth = slant[x] - drop - height;
            slant[x] = height + WG_MAX(depth, 0);
            if (x < job->margin || y < rows->top + job->margin || (!height && depth <= 0))
                continue;
            wg_colour *pixel = wg_pixel(job->image, x - job->margin, y);
            *pixel = height ? row[x].colour : *pixel;
            if (depth > 0 && !row[x].is_wall)
                wg_blend(pixel, (wg_colour){14, 12, 40, (uint8_t)(255 * SHADE)},
                         (unsigned)(255 * WG_MIN(depth, BLUR) / BLUR));
        }
    }
}

static bool paint_bands(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const roofer *job = argument;
    size_t width = (size_t)job->image->width + (size_t)job->margin,
           height = (size_t)job->band + (size_t)job->margin;
    for (int number = (int)begin; number < (int)end; number++) {
        band rows = {number * job->band - job->margin,
                     WG_MIN((number + 1) * job->band, job->image->height), (int)width,
                     WG_NEW(worker, wg_roof_point, width * height)};
        int32_t *shadow = WG_NEW(worker, int32_t, width + height + 1);
        if (!rows.points || !shadow)
            return false;
        for (size_t roof = 0; roof < job->shapes.count; roof++)
            cover(job, &rows, roof);
        shade_band(job, &rows, shadow);
        wg_release(worker, rows.points);
        wg_release(worker, shadow);
    }
    return true;
}

bool wg_paint_roofs(wg_context *context, const wg_scene *scene, const wg_materials *materials,
                    const wg_tilemap *map, wg_roof_view view, wg_image *image)
{
    roofer job = {scene, materials, map, view, image};
    if (!wg_shows_roofs(scene))
        return true;
    job.margin = (int)(WG_TALLEST_ROOF / SUN_DROP * view.scale) + 1;
    job.band = WG_MAX(LEAST_BAND, 3 * job.margin);
    return read_roofs(context, &job) &&
           wg_parallel(context, (size_t)((image->height + job.band - 1) / job.band), 1, paint_bands,
                       &job);
}
