/* Land, lakes and realms, as polygons. */
#include "exchange/geojson/geojson.h"

#include "exchange/geojson/contour.h"
#include "world/planet.h"

#define SHORE_METRES 150.0F /* of height or depth, past which a cell moves the shore no more */
enum { SAMPLES_PER_CELL = 6, FEWEST_SAMPLES = 360 }; /* round the equator, to each cell of a face */

/* Where a layer, if there is one, is above 0. Its values are drawn together first: or else the
 * shore between low land and deep sea would pass through the land's very centre, and leave its port
 * at sea. */
static bool find_shores(wg_geojson *out, const float *values, const uint32_t *labels,
                        wg_contours *found)
{
    size_t count = wg_cell_count(out->world);
    const float *lake = labels ? wg_layer(out->world, "lake", WG_F32) : NULL;
    float *layer = values ? WG_NEW(out->context, float, count) : NULL;
    if (!layer)
        return false;
    for (size_t cell = 0; cell < count; cell++) {
        float value = lake && lake[cell] > 0 ? -lake[cell] : values[cell];
        layer[cell] = WG_CLAMP(value / SHORE_METRES, -1, 1) + (value > 0 ? 1.0F : -1.0F);
    }
    int usual =
        WG_CLAMP(SAMPLES_PER_CELL * out->world->space.columns, FEWEST_SAMPLES, WG_GEOJSON_WIDEST);
    return wg_find_contours(out->context, out->world, layer, labels,
                            WG_OR(out->params->width, usual), found);
}

static void put_polygon(wg_sink *sink, const wg_contours *found, uint32_t outer)
{
    for (uint32_t index = outer; index != WG_NONE; index = found->rings.items[index].next) {
        const wg_ring *ring = &found->rings.items[index];
        wg_put_text(sink, index == outer ? "[[" : ",[");
        for (size_t i = 0; i <= ring->count; i++) {
            wg_contour_corner corner =
                found->corners.items[ring->first + (i < ring->count ? i : 0)];
            wg_geojson_position(sink, i ? "," : "", corner.longitude, corner.latitude);
        }
        wg_put_char(sink, ']');
    }
    wg_put_char(sink, ']');
}

static void put_polygons(wg_geojson *out, wg_geojson_kind feature, const float *values)
{
    wg_contours found;
    if (!find_shores(out, values, NULL, &found))
        return;
    for (uint32_t outer = 0; outer < found.rings.count; outer++) {
        if (!found.rings.items[outer].outer)
            continue;
        wg_geojson_open_feature(out, feature);
        wg_geojson_open_geometry(out, "Polygon");
        put_polygon(out->sink, &found, outer);
        wg_put_text(out->sink, "}}");
    }
}

void wg_geojson_realms(wg_geojson *out)
{
    const wg_table *realms = wg_table_find(out->world, "realm");
    const uint32_t *id = wg_cells(realms, "id", WG_U32),
                   *labels = wg_layer(out->world, "realm", WG_U32);
    wg_contours found;
    if (!id || !labels || !wg_is_planet(out->world) ||
        !find_shores(out, wg_land_heights(out->context, out->world), labels, &found))
        return;
    for (size_t row = 0; row < realms->rows && wg_progress(out->context, NULL, 0, 0); row++) {
        size_t parts = 0;
        wg_geojson_open_feature(out, WG_GEOJSON_REALM);
        wg_geojson_columns(out, realms, row);
        wg_geojson_open_geometry(out, "MultiPolygon");
        wg_put_char(out->sink, '[');
        for (uint32_t ring = 0; ring < found.rings.count; ring++) {
            if (!found.rings.items[ring].outer || found.rings.items[ring].label != id[row])
                continue;
            wg_put_text(out->sink, parts++ ? "," : "");
            put_polygon(out->sink, &found, ring);
        }
        wg_put_text(out->sink, "]}}");
    }
}

void wg_geojson_land(wg_geojson *out)
{
    if (wg_layer(out->world, "height", WG_F32))
        put_polygons(out, WG_GEOJSON_LAND, wg_land_heights(out->context, out->world));
}

void wg_geojson_lakes(wg_geojson *out)
{
    put_polygons(out, WG_GEOJSON_LAKE, wg_layer(out->world, "lake", WG_F32));
}
