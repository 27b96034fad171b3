/* Any bytes as a palette give an error, or ramps that rise and names that can be lettered. */
#include "draw/image/palette.h"
#include "draw/canvas/text.h"
#include "fuzz.h"

static void use_palette(wg_context *context, const wg_palette *palette)
{
    wg_image image;
    if (!wg_image_new(context, 64, 16, &image))
        return;
    wg_canvas canvas = wg_canvas_on(context, &image);
    for (size_t at = 0; at < WG_MIN(palette->count, 8); at++) {
        wg_swatch swatch = palette->items[at];
        wg_ramp ramp = wg_palette_ramp(palette, swatch.name);
        for (size_t stop = 1; stop < ramp.count; stop++)
            if (ramp.stops[stop].at < ramp.stops[stop - 1].at)
                abort();
        wg_lettering lettering = {12, wg_ramp_at(ramp, swatch.at), .italic = at % 2};
        wg_draw_text(&canvas, (wg_point){0, 12},
                     wg_shorten_text(&canvas, swatch.name, &lettering, 60), &lettering);
    }
    wg_canvas_close(&canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_palette palette = {0};
    if (wg_palette_add_shared(&context, &palette, "relief") &&
        wg_palette_add(&context, &palette, &source))
        use_palette(&context, &palette);
    wg_context_close(&context);
    return 0;
}
