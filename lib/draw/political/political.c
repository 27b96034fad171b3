/* The ground is painted first, then everything takes its room, most important first, so that the
 * mountains and woods can keep clear of it. The ground is pixels even in an SVG. */
#include "draw/political/political.h"

#include "base/source.h"
#include "draw/network/overlay.h"
#include "draw/network/signs.h"
#include "draw/overworld/overworld.h"
#include "draw/political/drawing.h"
#include "draw/scene/graticule.h"
#include "draw/terrain/surround.h"
#include "draw/terrain/terrain.h"

#define BIT(number) (1U << (number))

enum { MANY_PLACES = 150, ROOMY_WIDTH = 3072 /* pixels, for a planet with so many names */ };

static bool frame(wg_context *context, wg_scene *scene)
{
    const wg_world *world = scene->world;
    if (!wg_has_realms(world) ||
        !(world->space.kind == WG_PLANE || wg_layer(world, "height", WG_F32)))
        return wg_fail(
            context,
            "this world has no realms for --style political to draw; run wgen-realms first");
    if (world->space.kind == WG_PLANE)
        return wg_overworld_painter.frame(context, scene);
    bool whole = world->space.kind == WG_CUBE && !scene->params.span.given &&
                 scene->params.projection != WG_GLOBE;
    if (whole && !scene->params.width.given && wg_table_find(world, "node")->rows > MANY_PLACES)
        scene->params.width = (wg_maybe_int){ROOMY_WIDTH, true};
    return wg_terrain_painter.frame(context, scene);
}

static bool read_realms(wg_political_drawing *drawing)
{
    wg_context *context = drawing->context;
    const wg_world *world = drawing->scene->world;
    if (!WG_READ_ROWS(context, world, "realm", REALM, &drawing->realms) ||
        !wg_id_index_build(context, wg_table_find(world, "realm"), &drawing->realm_index) ||
        !(drawing->tints = WG_NEW(context, wg_colour, drawing->realms.count)))
        return false;
    for (size_t row = 0; row < drawing->realms.count; row++)
        if (!wg_parse_colour(wg_text(world, drawing->realms.colour[row]), &drawing->tints[row]))
            drawing->tints[row] = wg_distinct_colour(drawing->realms.id[row]);
    return true;
}

static bool paint_ground(wg_political_drawing *drawing)
{
    wg_context *context = drawing->context;
    wg_owner_grid grid;
    if (drawing->scene->world->space.kind == WG_PLANE) {
        if (!wg_paint_plane(drawing, &grid))
            return false;
    } else {
        wg_ground *ground = WG_NEW(context, wg_ground, 1);
        if (!ground || !wg_ground_open(context, drawing->scene, ground) ||
            !wg_chart_paint(context, drawing->scene, ground, drawing->canvas, &drawing->chart) ||
            !wg_read_owner_layer(drawing, &grid))
            return false;
    }
    return wg_find_owners(drawing, &grid) && wg_tint_realms(drawing, drawing->canvas->image);
}

static bool set_names(wg_political_drawing *drawing)
{
    const unsigned seas = BIT(WG_LANDSCAPE_OCEAN) | BIT(WG_LANDSCAPE_SEA);
    const unsigned landmarks =
        BIT(WG_LANDSCAPE_RANGE) | BIT(WG_LANDSCAPE_DESERT) | BIT(WG_LANDSCAPE_WASTE);
    const unsigned great = BIT(WG_SIGN_START) | BIT(WG_SIGN_CITY);
    const unsigned middling = BIT(WG_SIGN_TOWN) | BIT(WG_SIGN_BOSS);
    /* On a thinned map a capital's name is as long as its realm is wide. */
    wg_name_towns(drawing, drawing->thinned ? 0 : BIT(WG_SIGN_START));
    if (!wg_mark_land(drawing) || !wg_name_realms(drawing))
        return false;
    wg_name_towns(drawing, drawing->thinned ? BIT(WG_SIGN_START) : 0);
    wg_name_towns(drawing, BIT(WG_SIGN_CITY));
    if (!wg_name_features(drawing, seas | landmarks))
        return false;
    wg_name_towns(drawing, middling);
    if (!wg_name_features(drawing, ~(seas | landmarks)))
        return false;
    wg_name_towns(drawing, ~(great | middling));
    return !wg_failed(drawing->context);
}

static bool lay_out(wg_political_drawing *drawing, wg_fittings *fittings)
{
    wg_context *context = drawing->context;
    const wg_scene *scene = drawing->scene;
    const char *year = wg_get(scene->world, "promise.history");
    bool whole = scene->world->space.kind == WG_CUBE && !scene->params.span.given;
    bool titled = !scene->params.no_labels && scene->view.width >= WG_SMALLEST_LETTERED;
    if (!wg_overlay_open(context, scene, &drawing->map) ||
        (drawing->map && !wg_size_towns(drawing)))
        return false;
    if (drawing->map && !scene->view.window) {
        *fittings = (wg_fittings){&drawing->chart, drawing->canvas, &drawing->map->occupancy,
                                  !titled ? NULL
                                  : whole ? "The Known World"
                                          : "The Realms",
                                  year ? wg_format_text(context, "in the year %s", year) : ""};
        if (!fittings->note)
            return false;
        if (titled)
            wg_place_key(drawing);
        fittings->title_low = scene->world->space.kind == WG_PLANE;
        wg_fittings_place(fittings);
    }
    return scene->params.no_labels || set_names(drawing);
}

/* All that even an SVG holds as pixels. */
static bool paint(wg_political_drawing *drawing, wg_fittings *fittings, wg_image *image)
{
    wg_context *context = drawing->context;
    wg_canvas canvas = wg_canvas_on(context, image);
    drawing->canvas = &canvas;
    bool painted = paint_ground(drawing) && lay_out(drawing, fittings) &&
                   (drawing->chart.ground
                        ? wg_chart_symbols(context, &drawing->chart,
                                           drawing->map ? &drawing->map->occupancy : NULL, &canvas)
                        : wg_adorn_plane(drawing));
    drawing->canvas = fittings->canvas = NULL;
    return wg_canvas_close(&canvas) && painted &&
           wg_paint_surround(context, drawing->scene, image) &&
           wg_chart_age(context, &drawing->chart, image);
}

static bool draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    wg_political_drawing *drawing = WG_NEW(context, wg_political_drawing, 1);
    wg_image own, *image = canvas->image ? canvas->image : &own;
    wg_fittings fittings = {0};
    if (!drawing || (!canvas->image && !wg_image_new(context, canvas->width, canvas->height, &own)))
        return false;
    drawing->context = context;
    drawing->scene = scene;
    if (!read_realms(drawing) || !paint(drawing, &fittings, image))
        return false;
    if (!canvas->image)
        wg_draw_image(canvas, image, 0, 0);
    drawing->canvas = fittings.canvas = canvas;
    if ((scene->params.graticule && !wg_draw_graticule(context, scene, canvas)) ||
        !wg_draw_borders(drawing))
        return false;
    if (!drawing->map)
        return true;
    if (fittings.chart)
        wg_fittings_draw_compass(&fittings);
    if (!wg_map_draw_links(context, drawing->map, canvas))
        return false;
    if (fittings.chart)
        wg_fittings_draw_frame(&fittings);
    wg_group_open(canvas, "lands");
    for (size_t index = 0; index < drawing->labels.count; index++) {
        const wg_arc_label *label = &drawing->labels.items[index];
        wg_draw_text_along(canvas, &label->arc, label->text, &label->lettering);
    }
    wg_group_close(canvas);
    wg_draw_towns(drawing);
    wg_draw_key(drawing);
    return !wg_failed(context);
}

const wg_painter wg_political_painter = {"political", frame, draw};
