/* The ground of a flat overworld, as a chart. It has the coast of the usual picture, which wanders
 * beyond the territories; the realms at their edge take what lies out there. */
#include "draw/political/drawing.h"

#include "base/random.h"
#include "base/source.h"
#include "draw/overworld/overworld.h"
#include "space/flood.h"

#include <string.h>

#define SITE_SPACING 9.5f /* line widths between ornaments */
#define CLUMPS 11.0f      /* sites between clumps of them */

static bool paint_coast(wg_political_drawing *drawing)
{
    wg_context *context = drawing->context;
    const wg_country *country = &drawing->country;
    wg_patchwork land = country->patches;
    wg_chart_drawing *chart = &drawing->chart;
    wg_image *image = drawing->canvas->image;
    wg_outlines coast;
    land.label = WG_NEW(context, uint32_t, (size_t)land.columns * (size_t)land.rows);
    for (size_t cell = 0; land.label && cell < (size_t)land.columns * (size_t)land.rows; cell++)
        land.label[cell] = country->patches.label[cell] != 0;
    if (!land.label || !wg_outlines_trace(context, &land, &coast))
        return false;
    for (size_t index = 0; index < coast.points.count; index++)
        coast.points.items[index] = wg_through(country->lens, coast.points.items[index]);
    wg_image_fill(image, wg_rgb(0));
    wg_outlines_fill(drawing->canvas, &coast, (wg_colour[]){WG_CLEAR, wg_rgb(0xffffff)});
    wg_colour sea = wg_political_colour(drawing, "sea"), dry = wg_political_colour(drawing, "land");
    for (size_t pixel = 0; pixel < (size_t)chart->width * (size_t)chart->height; pixel++) {
        chart->levels[pixel] = image->pixels[pixel].red > 127 ? 1 : -1;
        image->pixels[pixel] = chart->levels[pixel] > 0 ? dry : sea;
    }
    if (!wg_chart_line_coasts(context, chart, image))
        return false;
    wg_outlines_stroke(drawing->canvas, &coast,
                       (wg_pen){wg_political_colour(drawing, "coast"), 1.5f * chart->unit});
    return true;
}

/* Leaves steps that, summed along each row, give `label` within the ring. */
static void add_ring(const wg_political_drawing *drawing, uint32_t *steps, const wg_fix *x,
                     const wg_fix *y, size_t count, uint32_t label)
{
    const wg_patchwork *grid = &drawing->country.patches;
    for (size_t index = 0; index < count; index++) {
        wg_point ends[2];
        for (size_t end = 0; end < 2; end++)
            wg_view_point(&drawing->usual.view, wg_fix_to_double(x[(index + end) % count]),
                          wg_fix_to_double(y[(index + end) % count]), &ends[end]);
        bool falls = ends[0].y < ends[1].y;
        wg_point top = ends[!falls], bottom = ends[falls];
        for (int row = (int)WG_CLAMP(top.y / grid->cell + 0.5f, 0, (float)grid->rows);
             row < (int)WG_CLAMP(bottom.y / grid->cell + 0.5f, 0, (float)grid->rows); row++) {
            float share =
                wg_saturate((((float)row + 0.5f) * grid->cell - top.y) / (bottom.y - top.y));
            float column = WG_CLAMP(wg_lerp(top.x, bottom.x, share) / grid->cell + 0.5f, 0,
                                    (float)grid->columns - 1);
            steps[(size_t)row * (size_t)grid->columns + (size_t)column] += falls ? -label : label;
        }
    }
}

/* A culture's ring marks its land as nobody's, and a realm's within it adds the rest. */
static bool lay_owners(wg_political_drawing *drawing, wg_owner_grid *grid)
{
    wg_context *context = drawing->context;
    const wg_world *world = drawing->scene->world;
    wg_outline_rows rings;
    *grid = (wg_owner_grid){drawing->country.patches, drawing->country.lens};
    grid->lens.scale *= grid->cells.cell;
    int columns = grid->cells.columns, cells = columns * grid->cells.rows;
    uint32_t *owner = WG_NEW(context, uint32_t, (size_t)cells);
    grid->cells.label = owner;
    if (!owner || !WG_READ_ROWS(context, world, "frontier", FRONTIER, &rings))
        return false;
    for (size_t first = 0, end; first < rings.count && wg_progress(context, NULL, 0, 0);
         first = end) {
        bool is_realm = strcmp(wg_text(world, rings.layer[first]), "realm") == 0;
        end = wg_ring_end(&rings, first);
        add_ring(drawing, owner, rings.x + first, rings.y + first, end - first,
                 is_realm ? wg_owner_of(drawing, rings.id[first]) - WG_OWNER_NOBODY
                          : WG_OWNER_NOBODY);
    }
    uint32_t sum = 0;
    for (int cell = 0; cell < cells && !wg_failed(context); cell++) {
        sum += owner[cell];
        owner[cell] = sum < drawing->realms.count + WG_FIRST_OWNER ? sum : 0;
    }
    return !wg_failed(context) && wg_flood_labels(context, columns, grid->cells.rows, owner, 0);
}

bool wg_paint_plane(wg_political_drawing *drawing, wg_owner_grid *grid)
{
    wg_context *context = drawing->context;
    const wg_scene *scene = drawing->scene;
    drawing->usual = *scene;
    if ((scene->view.window && !wg_overworld_frame_usual(context, scene, &drawing->usual)) ||
        !wg_chart_drawing_open(context, scene, NULL, &drawing->chart) ||
        !wg_map_open(context, &drawing->usual, &drawing->usual_map) ||
        !wg_country_lay_out(context, &drawing->usual_map, &drawing->country) ||
        !wg_country_choose_terrains(context, &drawing->usual_map))
        return false;
    drawing->country.lens = wg_lens_between(&drawing->usual.view, &scene->view);
    return paint_coast(drawing) && lay_owners(drawing, grid);
}

/* The palette's political.TERRAIN rows give each symbol as their look, and its cover in percent. */
static wg_landmark landmark_for(wg_ramp symbols, float clump, wg_random *random)
{
    static const char *const forms[] = {"peak", "hill", "tree", "fir", "dune", "tuft", NULL};
    static const float sizes[] = {11, 7.5f, 3.6f, 3.4f, 7.5f, 2.8f}; /* line widths */
    for (size_t index = symbols.count; index-- > 0;) {
        int form = wg_find_word(forms, symbols.stops[index].look);
        float cover = symbols.stops[index].at / 100;
        bool clumped = cover >= 0.25f;
        if (form >= 0 &&
            (clumped ? 0.5f + 1.6f * clump > 1 - cover : wg_random_unit(random) < cover))
            return (wg_landmark){(wg_landform)form,
                                 .size = sizes[form] * (float)wg_random_real(random, 0.8, 1.15)};
    }
    return (wg_landmark){0};
}

static bool has_room(const wg_political_drawing *drawing, const wg_landmark *mark,
                     wg_occupancy *planted)
{
    float tall = (mark->form == WG_TREE || mark->form == WG_FIR ? 2.3f : 1.1f) * mark->size;
    wg_rectangle box = {mark->foot.x - mark->size, mark->foot.y - tall, mark->foot.x + mark->size,
                        mark->foot.y + 1};
    wg_rectangle base = wg_rectangle_around(mark->foot, 0.7f * mark->size, 0.35f * mark->size);
    for (int corner = 0; corner < 4; corner++)
        if (drawing->chart
                .levels[wg_chart_pixel(&drawing->chart, (corner % 2 ? box.left - 3 : box.right + 3),
                                       (corner / 2 ? box.top - 3 : box.bottom + 3))] <= 0)
            return false;
    if ((drawing->map && !wg_occupancy_is_free(&drawing->map->occupancy, box, WG_BY_ANYTHING)) ||
        !wg_occupancy_is_free(planted, base, WG_BY_ORNAMENT))
        return false;
    wg_occupancy_take(planted, base, WG_BY_ORNAMENT);
    return true;
}

static wg_ramp *find_symbols(const wg_political_drawing *drawing)
{
    const wg_map_layout *map = &drawing->usual_map;
    wg_ramp *symbols = WG_NEW(drawing->context, wg_ramp, map->envs.count + 1);
    for (size_t env = 0; symbols && env < map->envs.count; env++) {
        const char *name =
            wg_format_text(drawing->context, "political.%s", map->envs.items[env].terrain);
        symbols[env + 1] = wg_palette_ramp(&drawing->scene->palette, name ? name : "");
    }
    return symbols;
}

/* Sites belong to the whole picture, so that they stay put as a window moves. */
bool wg_adorn_plane(const wg_political_drawing *drawing)
{
    const wg_view *view = &drawing->scene->view;
    const wg_country *country = &drawing->country;
    const wg_ramp *symbols = find_symbols(drawing);
    float spacing = SITE_SPACING * drawing->chart.unit,
          scale = country->lens.scale * country->patches.cell;
    wg_inks inks = wg_chart_inks(&drawing->chart);
    wg_occupancy planted;
    if (!symbols || !wg_occupancy_open(drawing->context, view->width, view->height, 2, &planted))
        return false;
    for (int row = (int)((float)view->top / spacing);
         (float)row * spacing < (float)(view->top + view->height) &&
         wg_progress(drawing->context, NULL, 0, 0);
         row++)
        for (int column = (int)((float)view->left / spacing);
             (float)column * spacing < (float)(view->left + view->width); column++) {
            wg_random random =
                wg_random_from(wg_seed_item(country->seed, (uint64_t)row << 32 | (uint32_t)column));
            wg_point at = {((float)column + (float)wg_random_unit(&random)) * spacing -
                           (float)view->left};
            at.y =
                ((float)row + 0.8f * (float)wg_random_unit(&random)) * spacing - (float)view->top;
            uint32_t env =
                wg_patch_label(&country->patches, (int)((at.x - country->lens.shift.x) / scale),
                               (int)((at.y - country->lens.shift.y) / scale));
            wg_landmark mark = landmark_for(
                symbols[env],
                wg_noise((uint32_t)country->seed, (float)column / CLUMPS, (float)row / CLUMPS, 0),
                &random);
            mark = (wg_landmark){mark.form, at, mark.size * drawing->chart.unit,
                                 wg_random_bits(&random)};
            if (mark.size > 0 && has_room(drawing, &mark, &planted))
                wg_draw_landmark(drawing->canvas, &mark, &inks);
        }
    return !wg_failed(drawing->context);
}
