#include "exchange/raster/georeference.h"

#include "base/words.h"
#include "exchange/raster/geotiff_tags.h"

#include <math.h>
#include <string.h>

enum { WEST, NORTH, EAST, SOUTH, EDGES };

void wg_note_edges(wg_raster_header *header)
{
    double last = header->corner.y - header->step.y * header->height;
    header->edges[WEST] = header->corner.x;
    header->edges[NORTH] = fmax(header->corner.y, last);
    header->edges[EAST] = header->corner.x + header->step.x * header->width;
    header->edges[SOUTH] = fmin(header->corner.y, last);
}

bool wg_keep_georeference(wg_context *context, const wg_raster_header *header, wg_world *world)
{
    wg_raster_header known = *header;
    if (!known.system && known.unit == WG_IN_DEGREES) {
        known.system = WG_KEYS_OF_DEGREES;
        wg_note_edges(&known);
    }
    if (!known.system || !isfinite(known.edges[EAST] + known.edges[SOUTH] + known.edges[NORTH]))
        return true;
    const char *edges = wg_format_text(context, "%.15g,%.15g,%.15g,%.15g", known.edges[WEST],
                                       known.edges[NORTH], known.edges[EAST], known.edges[SOUTH]);
    return edges && wg_set(context, world, WG_GEO_KEYS, known.system) &&
           wg_set(context, world, WG_GEO_EDGES, edges);
}

/* Between pixels, of which the outer two are centred on the outer two cells. */
static double step_of(double length, int cells, int pixels)
{
    return pixels > 1 && cells > 1 ? length / cells * (cells - 1) / (pixels - 1) : length / pixels;
}

bool wg_recall_georeference(wg_context *context, const wg_world *world, wg_raster_header *header)
{
    const char *keys = wg_get(world, WG_GEO_KEYS), *edges = wg_get(world, WG_GEO_EDGES);
    if (!keys || !edges)
        return true;
    char *rest = wg_copy_text(context, edges);
    double *edge = header->edges;
    int read = 0;
    if (!rest)
        return false;
    while (rest && read < EDGES && wg_parse_double(wg_next_item(&rest, ','), &edge[read]))
        read++;
    if (read < EDGES || rest || edge[WEST] >= edge[EAST] || edge[SOUTH] >= edge[NORTH])
        return wg_fail(context, "the setting " WG_GEO_EDGES " is not WEST,NORTH,EAST,SOUTH");
    wg_pair size = {edge[EAST] - edge[WEST], edge[NORTH] - edge[SOUTH]};
    header->system = keys;
    header->step = (wg_pair){step_of(size.x, world->space.columns, header->width),
                             step_of(size.y, world->space.rows, header->height)};
    header->corner = (wg_pair){edge[WEST] + (size.x - header->step.x * header->width) / 2,
                               edge[NORTH] - (size.y - header->step.y * header->height) / 2};
    return true;
}

static void add_key(wg_geo_keys *keys, int id, int tag, int value)
{
    const uint16_t row[] = {(uint16_t)id, (uint16_t)tag, 1, (uint16_t)value};
    memcpy(keys->directory[keys->rows++], row, sizeof row);
}

static bool parse_key(char *item, wg_geo_keys *keys)
{
    enum { PIXEL_IS_AREA = 1 };
    char *value = item + strcspn(item, ":="), sign = *value;
    int id, code, last = keys->directory[keys->rows - 1][0];
    *value = '\0';
    if (!sign || keys->rows >= WG_MOST_GEO_KEYS || !wg_parse_int(item, last + 1, UINT16_MAX, &id))
        return false;
    if (sign == ':' && wg_parse_int(value + 1, 0, UINT16_MAX, &code))
        add_key(keys, id, 0, code);
    else if (sign == '=' && wg_parse_double(value + 1, &keys->doubles[keys->double_count]))
        add_key(keys, id, WG_TAG_GEO_DOUBLES, (int)keys->double_count++);
    else
        return false;
    if (id == WG_KEY_MODEL)
        add_key(keys, WG_KEY_RASTER_SPACE, 0, PIXEL_IS_AREA);
    return true;
}

/* The directory's first row gives version 1.1.0, and the number of keys. */
bool wg_parse_geo_keys(wg_context *context, const char *text, wg_geo_keys *keys)
{
    *keys = (wg_geo_keys){{{1, 1}}, .rows = 1};
    for (char *rest = wg_copy_text(context, text); rest;)
        if (!parse_key(wg_next_item(&rest, ','), keys))
            return wg_fail(context, "the setting " WG_GEO_KEYS
                                    " is not a list of ID:CODE or ID=NUMBER, with rising ids");
    keys->directory[0][3] = (uint16_t)(keys->rows - 1);
    return !wg_failed(context);
}
