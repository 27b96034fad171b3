/* The peaks, woods and dunes of a flat overworld, which has no heights or climate to take them
 * from. */
#include "draw/political/drawing.h"

#include "base/random.h"
#include "base/source.h"

#define SITE_SPACING 9.5f /* line widths between ornaments */
#define CLUMPS 11.0f      /* sites between clumps of them */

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
