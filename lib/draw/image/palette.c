#include "draw/image/palette.h"

#include "base/csv.h"

#include <string.h>

enum { MOST_SWATCHES = 4096 }; /* in one file */
#define GREY 0x808080

static bool read_swatch(wg_context *context, const wg_csv *csv, size_t row, wg_swatch *swatch)
{
    const char *colour = wg_csv_cell(csv, row, wg_csv_column(csv, "colour|color"));
    int at_column = wg_csv_column(csv, "at");
    *swatch = (wg_swatch){wg_csv_cell(csv, row, wg_csv_column(csv, "name")), .at = NAN};
    swatch->look = wg_csv_cell(csv, row, wg_csv_column(csv, "look"));
    if (!*swatch->name)
        return wg_fail_at(context, &csv->source, csv->line[row], "this colour has no name");
    if (!wg_parse_colour(colour, &swatch->colour))
        return wg_fail_at(context, &csv->source, csv->line[row],
                          "'%.40s' is not a colour; write #rrggbb or #rrggbbaa", colour);
    const char *stop = wg_csv_cell(csv, row, at_column);
    if (!*stop || strcmp(stop, "-") == 0)
        return true;
    wg_fix at;
    if (!wg_csv_fix(context, csv, row, at_column, &at))
        return false;
    swatch->at = (float)wg_fix_to_double(at);
    return true;
}

/* Adds a swatch after the others of its name, among the `count` that there are so far. */
static bool insert_swatch(wg_swatch *swatches, size_t count, wg_swatch swatch)
{
    size_t place = count;
    while (place > 0 && !wg_same_word(swatches[place - 1].name, swatch.name))
        place--;
    if (isnan(swatch.at))
        swatch.at = place > 0 ? swatches[place - 1].at + 1 : 0;
    if (place > 0 && swatch.at < swatches[place - 1].at)
        return false;
    if (place == 0)
        place = count;
    memmove(swatches + place + 1, swatches + place, (count - place) * sizeof *swatches);
    swatches[place] = swatch;
    return true;
}

bool wg_palette_add(wg_context *context, wg_palette *palette, const wg_source *source)
{
    wg_csv csv;
    if (!wg_csv_read(context, source, "name colour|color [at] [look]", &csv))
        return false;
    if (csv.rows > MOST_SWATCHES)
        return wg_fail_limit(context, "%s: a palette holds at most %d colours", source->name,
                             MOST_SWATCHES);
    wg_palette merged = {0};
    if (!WG_RESERVE(context, merged, csv.rows + palette->count + 1))
        return false;
    for (size_t row = 0; row < csv.rows; row++) {
        wg_swatch swatch;
        if (!read_swatch(context, &csv, row, &swatch))
            return false;
        wg_ramp earlier = wg_palette_ramp(palette, swatch.name);
        if (!*swatch.look && earlier.count == 1)
            swatch.look = earlier.stops[0].look;
        if (!insert_swatch(merged.items, merged.count++, swatch))
            return wg_fail_at(context, source, csv.line[row],
                              "the stops of '%.40s' must rise; put its rows in order of 'at'",
                              swatch.name);
    }
    const wg_palette added = merged;
    for (size_t at = 0; at < palette->count; at++)
        if (wg_palette_ramp(&added, palette->items[at].name).count == 0)
            merged.items[merged.count++] = palette->items[at];
    *palette = merged;
    return true;
}

bool wg_palette_add_shared(wg_context *context, wg_palette *palette, const char *name)
{
    wg_source source = wg_shared("palettes", name);
    return !source.bytes || wg_palette_add(context, palette, &source);
}

wg_ramp wg_palette_ramp(const wg_palette *palette, const char *name)
{
    wg_ramp ramp = {NULL, 0};
    for (size_t at = 0; at < palette->count; at++) {
        if (!wg_same_word(palette->items[at].name, name)) {
            if (ramp.count > 0)
                break;
        } else if (ramp.count++ == 0) {
            ramp.stops = &palette->items[at];
        }
    }
    return ramp;
}

wg_colour wg_palette_or(const wg_palette *palette, const char *name, wg_colour otherwise)
{
    wg_ramp ramp = wg_palette_ramp(palette, name);
    return ramp.count > 0 ? ramp.stops[0].colour : otherwise;
}

wg_colour wg_palette_colour(const wg_palette *palette, const char *name)
{
    return wg_palette_or(palette, name, wg_rgb(GREY));
}

wg_colour wg_ramp_at(wg_ramp ramp, float value)
{
    if (ramp.count == 0)
        return wg_rgb(GREY);
    size_t above = 0;
    while (above < ramp.count && ramp.stops[above].at <= value)
        above++;
    if (above == 0 || above == ramp.count)
        return ramp.stops[above == 0 ? 0 : above - 1].colour;
    wg_swatch low = ramp.stops[above - 1], high = ramp.stops[above];
    return wg_colour_mix(low.colour, high.colour, (value - low.at) / (high.at - low.at));
}
