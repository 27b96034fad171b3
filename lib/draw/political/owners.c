/* Whose each pixel is, and the washes and lines that show it. The four cells round a pixel vote,
 * and water abstains, so borders run smoothly between the cells and meet the coast as it is drawn.
 */
#include "draw/political/drawing.h"

#include "base/parallel.h"
#include "space/cube_sample.h"
#include "space/grid.h"
#include "world/planet.h"

#define WASH 0.3f         /* how much of its colour a realm has throughout, */
#define RIBBON 0.46f      /* and how much more at its border */
#define RIBBON_WIDTH 9.0f /* line widths */

enum { ROWS_PER_TASK = 16, CORNERS = 4 };

typedef struct voting {
    const wg_political_drawing *drawing;
    const wg_owner_grid *grid;
    wg_cube cube;
} voting;

bool wg_read_owner_layer(wg_political_drawing *drawing, wg_owner_grid *grid)
{
    wg_context *context = drawing->context;
    const wg_world *world = drawing->scene->world;
    const wg_view *view = &drawing->scene->view;
    const uint32_t *realm = wg_layer_need(context, world, "realm", WG_U32, "wgen-realms");
    const float *lake = wg_layer(world, "lake", WG_F32), *height = wg_land_heights(context, world);
    uint32_t *owner = WG_NEW(context, uint32_t, wg_cell_count(world));
    *grid = (wg_owner_grid){{world->space.columns, world->space.rows, 1, owner},
                            {(float)view->scale, {(float)view->origin_x, (float)view->origin_y}}};
    for (size_t cell = 0;
         cell < wg_cell_count(world) && !wg_failed(context) && wg_keep_going(context, cell); cell++)
        if (height[cell] > 0 && !(lake && lake[cell] > 0))
            owner[cell] = wg_owner_of(drawing, realm[cell]);
    return !wg_failed(context);
}

static wg_stencil flat_stencil(const wg_owner_grid *grid, wg_point pixel)
{
    const wg_patchwork *cells = &grid->cells;
    float x = WG_CLAMP((pixel.x - grid->lens.shift.x) / grid->lens.scale - 0.5f, 0,
                       (float)cells->columns - 1);
    float y = WG_CLAMP((pixel.y - grid->lens.shift.y) / grid->lens.scale - 0.5f, 0,
                       (float)cells->rows - 1);
    float across = x - floorf(x), down = y - floorf(y);
    wg_stencil stencil;
    for (int corner = 0; corner < CORNERS; corner++) {
        int column = WG_MIN((int)x + corner % 2, cells->columns - 1),
            row = WG_MIN((int)y + corner / 2, cells->rows - 1);
        stencil.cell[corner] = (uint32_t)(row * cells->columns + column);
        stencil.weight[corner] =
            (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
    }
    return stencil;
}

static uint32_t count_votes(const uint32_t *owner, const wg_stencil *stencil)
{
    uint32_t best = WG_OWNER_WATER;
    float most = -1;
    for (int corner = 0; corner < CORNERS; corner++) {
        uint32_t own = owner[stencil->cell[corner]];
        float votes = 0;
        for (int other = 0; other < CORNERS; other++)
            votes += owner[stencil->cell[other]] == own ? stencil->weight[other] : 0;
        if (own != WG_OWNER_WATER && votes > most) {
            most = votes;
            best = own;
        }
    }
    return best;
}

static bool vote_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const voting *job = argument;
    const wg_political_drawing *drawing = job->drawing;
    for (size_t y = begin; y < end; y++)
        for (size_t x = 0, pixel = y * (size_t)drawing->chart.width;
             x < (size_t)drawing->chart.width; x++, pixel++) {
            wg_point at = {(float)x + 0.5f, (float)y + 0.5f};
            wg_vec3 direction;
            if (drawing->chart.levels[pixel] <= 0 ||
                (job->cube.size && !wg_view_unproject(&drawing->scene->view, at, &direction)))
                continue;
            wg_stencil stencil = job->cube.size ? wg_cube_stencil(&job->cube, direction)
                                                : flat_stencil(job->grid, at);
            drawing->owners.label[pixel] = count_votes(job->grid->cells.label, &stencil);
        }
    return true;
}

bool wg_find_owners(wg_political_drawing *drawing, const wg_owner_grid *grid)
{
    wg_context *context = drawing->context;
    const wg_chart_drawing *chart = &drawing->chart;
    voting job = {drawing, grid};
    drawing->owners =
        (wg_patchwork){chart->width, chart->height, 1,
                       WG_NEW(context, uint32_t, (size_t)chart->width * (size_t)chart->height)};
    bool found = drawing->owners.label &&
                 (drawing->scene->world->space.kind != WG_CUBE ||
                  wg_cube_open(context, grid->cells.columns, &job.cube)) &&
                 wg_parallel(context, (size_t)chart->height, ROWS_PER_TASK, vote_rows, &job);
    wg_release(context, grid->cells.label);
    return found;
}

typedef struct tinting {
    const wg_political_drawing *drawing;
    wg_image *image;
    float reach;
    wg_colour land;
} tinting;

/* Plain land becomes the tint itself. */
static uint8_t filtered(uint8_t under, uint8_t tint, uint8_t land)
{
    return (uint8_t)WG_MIN(under * tint / (land + 1), 255);
}

/* As watercolour does, the tint multiplies what is under it, so ink stays dark. */
static bool tint_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    (void)worker;
    const tinting *job = argument;
    const wg_patchwork *owners = &job->drawing->owners;
    wg_colour land = job->land;
    for (int x = 0; x < owners->columns; x++) {
        uint32_t owner = wg_patch_label(owners, x, y);
        if (owner < WG_FIRST_OWNER)
            continue;
        wg_colour *pixel = wg_pixel(job->image, x, y),
                  tint = job->drawing->tints[owner - WG_FIRST_OWNER];
        float near = wg_smoothstep(job->reach, 0.1f * job->reach, sqrtf((float)squared[x]));
        wg_colour full = {filtered(pixel->red, tint.red, land.red),
                          filtered(pixel->green, tint.green, land.green),
                          filtered(pixel->blue, tint.blue, land.blue), 255};
        *pixel = wg_colour_mix(*pixel, full, WASH + RIBBON * near);
    }
    return true;
}

bool wg_tint_realms(const wg_political_drawing *drawing, wg_image *image)
{
    const wg_patchwork *owners = &drawing->owners;
    uint8_t *border =
        WG_NEW(drawing->context, uint8_t, (size_t)owners->columns * (size_t)owners->rows);
    tinting job = {drawing, image, RIBBON_WIDTH * drawing->chart.unit,
                   wg_political_colour(drawing, "land")};
    for (int y = 0; border && y < owners->rows && wg_progress(drawing->context, NULL, 0, 0); y++)
        for (int x = 0; x < owners->columns; x++) {
            uint32_t own = wg_patch_label(owners, x, y);
            uint32_t east = wg_patch_label(owners, x + 1, y),
                     south = wg_patch_label(owners, x, y + 1);
            border[(size_t)y * (size_t)owners->columns + (size_t)x] =
                own && ((east && east != own) || (south && south != own));
        }
    bool tinted =
        !wg_failed(drawing->context) &&
        wg_distance_rows(drawing->context, (wg_mask){owners->columns, owners->rows, border},
                         (int)job.reach + 1, tint_row, &job);
    wg_release(drawing->context, border);
    return tinted;
}

bool wg_draw_borders(const wg_political_drawing *drawing)
{
    wg_outlines outlines;
    float unit = drawing->chart.unit;
    if (!wg_outlines_trace(drawing->context, &drawing->owners, &outlines))
        return false;
    wg_group_open(drawing->canvas, "borders");
    wg_outlines_stroke_borders(drawing->canvas, &outlines,
                               (wg_pen){wg_political_colour(drawing, "political.border"),
                                        1.25f * unit, 2.6f * unit, 2.9f * unit});
    wg_group_close(drawing->canvas);
    return true;
}
