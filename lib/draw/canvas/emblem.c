#include "draw/canvas/emblem.h"

#include "base/csv.h"

#define UNITS_PER_RADIUS 10.0f

enum { MOST_POINTS = 48 };

typedef enum tone { TINT, LIGHT, DARK, LINE, OWN_COLOUR } tone;
static const char *const tone_names[] = {"tint", "light", "dark", "line", NULL};

typedef struct paint {
    tone tone;
    wg_colour colour;
} paint;

typedef struct wg_emblem_part {
    paint fill, edge;
    float width;
    float radius; /* of a disc, which has one point */
    wg_point points[MOST_POINTS];
    size_t count;
} part;

static paint read_paint(wg_context *context, const wg_palette *palette, const char *word)
{
    int named = wg_find_word(tone_names, word);
    if (named >= 0)
        return (paint){(tone)named};
    const char *name = wg_format_text(context, "network.%s", word);
    return (paint){OWN_COLOUR, name ? wg_palette_or(palette, name, WG_CLEAR) : WG_CLEAR};
}

static float read_length(const char *word)
{
    double value = 0;
    return word && wg_parse_number(word, &value) ? (float)value / UNITS_PER_RADIUS : 0;
}

static void read_points(char *rest, part *shape, wg_rectangle *extent)
{
    for (const char *word; shape->count < MOST_POINTS && (word = wg_next_word(&rest));) {
        const char *second = wg_next_word(&rest);
        if (second)
            shape->points[shape->count++] = (wg_point){read_length(word), read_length(second)};
        else
            shape->radius = read_length(word);
    }
    for (size_t index = 0; index < shape->count; index++) {
        wg_rectangle box = wg_rectangle_around(shape->points[index], shape->radius, shape->radius);
        *extent = wg_rectangle_join(*extent, box);
    }
}

bool wg_emblems_add(wg_context *context, const wg_palette *palette, const char *file,
                    wg_emblems *emblems)
{
    enum { NAME, FILL, EDGE, WIDTH, POINTS };
    wg_source source = wg_shared("emblems", file);
    wg_csv csv;
    if (!wg_csv_read(context, &source, "emblem fill edge width points", &csv))
        return false;
    for (size_t row = 0; row < csv.rows; row++) {
        const char *name = wg_csv_cell(&csv, row, NAME);
        char *points = wg_copy_text(context, wg_csv_cell(&csv, row, POINTS));
        if (!points || (*name && !WG_PUSH(context, *emblems, (wg_emblem){.name = name})) ||
            !emblems->count)
            return false;
        wg_emblem *emblem = &emblems->items[emblems->count - 1];
        part shape = {.fill = read_paint(context, palette, wg_csv_cell(&csv, row, FILL)),
                      .edge = read_paint(context, palette, wg_csv_cell(&csv, row, EDGE)),
                      .width = read_length(wg_csv_cell(&csv, row, WIDTH))};
        read_points(points, &shape, &emblem->extent);
        if (!WG_PUSH(context, emblem->parts, shape))
            return false;
    }
    return !wg_failed(context);
}

const wg_emblem *wg_emblem_find(const wg_emblems *emblems, const char *name)
{
    for (size_t index = 0; index < emblems->count; index++)
        if (wg_same_word(emblems->items[index].name, name))
            return &emblems->items[index];
    return NULL;
}

static wg_colour colour_of(paint with, wg_colour tint)
{
    static const float lightness[] = {[TINT] = 1, [LIGHT] = 1.22f, [DARK] = 0.76f, [LINE] = 0.42f};
    return with.tone == OWN_COLOUR ? with.colour : wg_colour_shade(tint, lightness[with.tone]);
}

void wg_emblem_draw(wg_canvas *canvas, const wg_emblem *emblem, wg_point centre, float radius,
                    wg_colour tint)
{
    for (size_t index = 0; emblem && index < emblem->parts.count; index++) {
        const part *shape = &emblem->parts.items[index];
        wg_point points[MOST_POINTS] = {{0}};
        for (size_t at = 0; at < shape->count; at++)
            points[at] = (wg_point){centre.x + radius * shape->points[at].x,
                                    centre.y + radius * shape->points[at].y};
        wg_colour fill = colour_of(shape->fill, tint);
        wg_pen pen = {.colour = colour_of(shape->edge, tint),
                      .width = radius * shape->width,
                      .closed = fill.alpha > 0};
        if (fill.alpha && shape->radius > 0)
            wg_fill_disc(canvas, points[0], radius * shape->radius, fill);
        else if (fill.alpha)
            wg_fill_polygon(canvas, points, shape->count, fill);
        if (pen.colour.alpha && shape->radius > 0)
            wg_stroke_circle(canvas, points[0], radius * shape->radius, pen);
        else if (pen.colour.alpha)
            wg_stroke(canvas, points, shape->count, pen);
    }
}

wg_rectangle wg_emblem_box(const wg_emblem *emblem, wg_point centre, float radius)
{
    wg_rectangle extent = emblem ? emblem->extent : (wg_rectangle){0};
    return (wg_rectangle){centre.x + radius * extent.left, centre.y + radius * extent.top,
                          centre.x + radius * extent.right, centre.y + radius * extent.bottom};
}
