/* Draws a layer's key in the picture's footer. */
#include "draw/terrain/layer/key.h"

#include <string.h>

enum { LONGEST_NAME = 22 }; /* characters that a class is given room for */
#define LINE 1.7f           /* text sizes from one row to the next */

typedef struct layout {
    float size, margin, column_width;
    int columns, rows;
} layout;

static layout lay_out(const wg_key *key, int width)
{
    layout room = {WG_MAX(roundf((float)width / 110), 12)};
    room.margin = 1.2f * room.size;
    size_t longest = 2, count = key->entries.count + key->more;
    for (size_t at = 0; at < key->entries.count; at++)
        longest = WG_MAX(longest, WG_MIN(strlen(key->entries.items[at].look), LONGEST_NAME));
    room.column_width = room.size * (3 + 0.52f * (float)longest);
    int most = WG_MAX((int)(((float)width - 2 * room.margin) / room.column_width), 1);
    room.rows = key->classes ? WG_MAX(((int)count + most - 1) / most, 1) : 2;
    room.columns = WG_MAX(((int)count + room.rows - 1) / room.rows, 1);
    return room;
}

int wg_key_height(const wg_key *key, int width)
{
    layout room = lay_out(key, width);
    return (int)(room.size * LINE * (float)(room.rows + 1) + room.margin);
}

static void draw_classes(wg_canvas *canvas, const wg_key *key, layout room, float top,
                         wg_lettering lettering)
{
    float left = ((float)canvas->width - (float)room.columns * room.column_width) / 2;
    for (int at = 0; at < (int)key->entries.count + key->more; at++) {
        int row = at / room.columns;
        float x = roundf(left + (float)(at % room.columns) * room.column_width);
        float y = roundf(top + (float)row * LINE * room.size);
        if (at == (int)key->entries.count) {
            wg_draw_text(canvas, (wg_point){x, y + 0.85f * room.size}, "…", &lettering);
            break;
        }
        const wg_swatch *entry = &key->entries.items[at];
        wg_fill_rectangle(canvas, x, y, roundf(1.4f * room.size), room.size, entry->colour);
        wg_draw_text(
            canvas, (wg_point){x + 1.85f * room.size, y + 0.85f * room.size},
            wg_shorten_text(canvas, entry->look, &lettering, room.column_width - 2 * room.size),
            &lettering);
    }
}

/* The stops are evenly spaced, whatever their values. A label gives way to the one before it. */
static void draw_ramp(wg_canvas *canvas, const wg_key *key, layout room, float top,
                      wg_lettering lettering)
{
    const wg_swatch *stops = key->entries.items;
    size_t steps = key->entries.count - 1;
    wg_image bar;
    if (!wg_image_new(canvas->context,
                      WG_MAX(WG_MIN(canvas->width * 5 / 6, (int)(70 * room.size)), 1),
                      (int)room.size, &bar))
        return;
    for (int x = 0; x < bar.width; x++) {
        float place = ((float)x + 0.5f) / (float)bar.width * (float)steps;
        size_t below = WG_MIN((size_t)place, steps - 1);
        for (int y = 0; y < bar.height; y++)
            *wg_pixel(&bar, x, y) =
                wg_colour_mix(stops[below].colour, stops[below + 1].colour, place - (float)below);
    }
    int left = (canvas->width - bar.width) / 2;
    wg_draw_image(canvas, &bar, left, (int)top);
    lettering.align = WG_CENTRE;
    float taken = -INFINITY, bottom = floorf(top) + room.size;
    for (size_t at = 0; at <= steps; at++) {
        float x = (float)left + floorf((float)(bar.width - 1) * (float)at / (float)steps) + 0.5f;
        float half = wg_text_width(canvas, stops[at].look, &lettering) / 2;
        if (x - half < taken)
            continue;
        taken = x + half + room.size / 2;
        wg_stroke_line(canvas, (wg_point){x, bottom}, (wg_point){x, bottom + room.size / 4},
                       (wg_pen){lettering.colour, 1});
        wg_draw_text(canvas, (wg_point){x, bottom + 1.3f * room.size}, stops[at].look, &lettering);
    }
}

void wg_key_draw(const wg_scene *scene, const wg_key *key, wg_canvas *canvas)
{
    layout room = lay_out(key, canvas->width);
    wg_lettering lettering = {room.size, wg_palette_colour(&scene->palette, "lettering")};
    wg_lettering title = {1.1f * room.size, lettering.colour, .align = WG_CENTRE, .bold = true};
    float top = (float)(canvas->height - scene->view.footer) + room.margin / 2;
    wg_group_open(canvas, "key");
    wg_draw_text(canvas, (wg_point){(float)canvas->width / 2, top + room.size}, key->layer->name,
                 &title);
    (key->classes ? draw_classes : draw_ramp)(canvas, key, room, top + LINE * room.size, lettering);
    wg_group_close(canvas);
}
