/* The ground of a flat overworld, as a chart. It has the coast of the usual picture, which wanders
 * beyond the territories; the realms at their edge take what lies out there. */
#include "draw/political/drawing.h"

#include "draw/overworld/overworld.h"
#include "space/flood.h"
#include "space/polygon_labels.h"

#include <string.h>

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

static wg_pair corner_in_cells(const wg_political_drawing *drawing, const wg_outline_rows *rings,
                               size_t row)
{
    float cell = drawing->country.patches.cell;
    wg_point at;
    wg_view_point(&drawing->usual.view, wg_fix_to_double(rings->x[row]),
                  wg_fix_to_double(rings->y[row]), &at);
    return (wg_pair){at.x / cell, at.y / cell};
}

/* A culture's ring marks its land as nobody's, and a realm's within it adds the rest. */
static bool lay_owners(wg_political_drawing *drawing, wg_owner_grid *grid)
{
    wg_context *context = drawing->context;
    const wg_world *world = drawing->scene->world;
    wg_outline_rows rings;
    *grid = (wg_owner_grid){drawing->country.patches, drawing->country.lens};
    grid->lens.scale *= grid->cells.cell;
    wg_labelling owners = {grid->cells.columns, grid->cells.rows};
    grid->cells.label = owners.cells =
        WG_NEW(context, uint32_t, (size_t)owners.columns * (size_t)owners.rows);
    if (!owners.cells || !WG_READ_ROWS(context, world, "frontier", FRONTIER, &rings))
        return false;
    for (size_t first = 0, end; first < rings.count && wg_progress(context, NULL, 0, 0);
         first = end) {
        bool is_realm = strcmp(wg_text(world, rings.layer[first]), "realm") == 0;
        uint32_t label =
            is_realm ? wg_owner_of(drawing, rings.id[first]) - WG_OWNER_NOBODY : WG_OWNER_NOBODY;
        end = wg_ring_end(&rings, first);
        for (size_t row = first; row < end; row++)
            wg_label_side(owners, corner_in_cells(drawing, &rings, row),
                          corner_in_cells(drawing, &rings, row + 1 < end ? row + 1 : first), label);
    }
    wg_label_within(owners, (uint32_t)drawing->realms.count + WG_FIRST_OWNER);
    return !wg_failed(context) &&
           wg_flood_labels(context, owners.columns, owners.rows, owners.cells, 0);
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
