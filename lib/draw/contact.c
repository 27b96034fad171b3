#include "draw/contact.h"

#include <string.h>

enum { SHEET_WIDTH = 2048, NARROWEST_PRINT = 8 };

typedef struct layout {
    int gap, print_width, caption;
} layout;

static layout lay_out(const wg_contact_sheet *sheet)
{
    int width = WG_OR(sheet->params.width, SHEET_WIDTH);
    int gap = WG_CLAMP(width / sheet->columns / 40, 1, 24);
    int print_width = (width - gap) / sheet->columns - gap;
    return (layout){gap, print_width, WG_CLAMP(print_width / 18, 17, 44)};
}

wg_contact_sheet wg_contact_open(const wg_context *context, const wg_picture_params *params,
                                 int columns)
{
    return (wg_contact_sheet){*params, columns, .memory = wg_context_child(context)};
}

void wg_contact_close(wg_contact_sheet *sheet)
{
    wg_context_close(&sheet->memory);
}

static const char *make_label(wg_context *memory, const wg_world *world)
{
    const char *node = wg_get(world, "node"), *place = wg_get(world, "place");
    const char *floor = wg_get(world, "floor"), *floors = wg_get(world, "floors");
    const char *x = wg_get(world, "chunk-x"), *y = wg_get(world, "chunk-y");
    if (x && y)
        return wg_format_text(memory, "seed %s, at %s,%s", world->seed, x, y);
    if (!node && floor && floors && strcmp(floors, "1") != 0)
        return wg_format_text(memory, "seed %s, floor %s", world->seed, floor);
    if (!node)
        return wg_format_text(memory, "seed %s", world->seed);
    return wg_format_text(memory, "node %s%s%s", node, place ? ", " : "", place ? place : "");
}

bool wg_contact_add(wg_context *context, wg_contact_sheet *sheet, const wg_world *world)
{
    wg_picture_params params = sheet->params;
    params.width = (wg_maybe_int){lay_out(sheet).print_width, true};
    params.no_labels = true;
    if (params.width.value < NARROWEST_PRINT)
        return wg_fail_usage(context, "%d columns do not fit; give fewer, or a larger --width",
                             sheet->columns);
    wg_scene scene;
    wg_image image;
    if (!wg_scene_open(context, world, &params, &scene) || !wg_scene_paint(context, &scene, &image))
        return false;
    wg_thumbnail print = {.label = make_label(&sheet->memory, world)};
    if (!print.label || !wg_image_new(&sheet->memory, image.width, image.height, &print.image) ||
        !WG_PUSH(&sheet->memory, sheet->thumbnails, print))
        return wg_pass_error(context, &sheet->memory);
    memcpy(print.image.pixels, image.pixels,
           (size_t)image.width * (size_t)image.height * sizeof *image.pixels);
    wg_size size = wg_contact_size(sheet);
    if (size.height > WG_MAX_PICTURE || (uint64_t)size.width * size.height > WG_MAX_PIXELS)
        return wg_fail_limit(context, "%zu worlds make too tall a sheet; give more --columns",
                             sheet->thumbnails.count);
    return true;
}

/* The height of the tallest print in the row that starts with `first`. */
static int row_height(const wg_contact_sheet *sheet, size_t first)
{
    int height = 0;
    for (size_t at = first; at < WG_MIN(first + (size_t)sheet->columns, sheet->thumbnails.count);
         at++)
        height = WG_MAX(height, sheet->thumbnails.items[at].image.height);
    return height;
}

static int used_width(const wg_contact_sheet *sheet)
{
    layout room = lay_out(sheet);
    int columns = (int)WG_MIN((size_t)sheet->columns, sheet->thumbnails.count);
    return room.gap + columns * (room.print_width + room.gap);
}

wg_size wg_contact_size(const wg_contact_sheet *sheet)
{
    layout room = lay_out(sheet);
    wg_size size = {WG_OR(sheet->params.width, used_width(sheet)), room.gap};
    for (size_t first = 0; first < sheet->thumbnails.count; first += (size_t)sheet->columns)
        size.height += row_height(sheet, first) + room.caption + room.gap;
    return size;
}

bool wg_contact_draw(wg_context *context, const wg_contact_sheet *sheet, wg_canvas *canvas)
{
    wg_palette palette = {0};
    if (!wg_palette_add_shared(context, &palette, "sheet") ||
        (sheet->params.palette.bytes && !wg_palette_add(context, &palette, &sheet->params.palette)))
        return false;
    wg_fill_rectangle(canvas, 0, 0, (float)canvas->width, (float)canvas->height,
                      wg_palette_colour(&palette, "sheet.paper"));
    layout room = lay_out(sheet);
    wg_lettering lettering = {(float)room.caption * 0.62f, wg_palette_colour(&palette, "sheet.ink"),
                              .align = WG_CENTRE};
    int margin = (canvas->width - used_width(sheet)) / 2 + room.gap, top = room.gap;
    for (size_t first = 0; first < sheet->thumbnails.count; first += (size_t)sheet->columns) {
        int height = row_height(sheet, first);
        for (int column = 0; column < sheet->columns && first + column < sheet->thumbnails.count;
             column++) {
            const wg_thumbnail *print = &sheet->thumbnails.items[first + column];
            int left = margin + column * (room.print_width + room.gap);
            wg_draw_image(canvas, &print->image, left, top + height - print->image.height);
            wg_point at = {(float)left + (float)room.print_width / 2,
                           (float)(top + height) + (float)room.caption * 0.8f};
            wg_draw_text(canvas, at,
                         wg_shorten_text(canvas, print->label, &lettering, (float)room.print_width),
                         &lettering);
        }
        top += height + room.caption + room.gap;
    }
    return !wg_failed(context);
}
