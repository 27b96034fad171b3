/* The parts that every feature has. */
#include "exchange/geojson/geojson.h"

#include "base/source.h"
#include "exchange/cells.h"

const char *const wg_geojson_kinds[] = {"land",  "lake",  "river", "route",
                                        "place", "realm", "name",  NULL};

/* Without an id of its own, GDAL would take a place's for it, which other features have too. */
void wg_geojson_open_feature(wg_geojson *out, wg_geojson_kind feature)
{
    wg_put_text(out->sink, out->features++ ? ",\n" : "\n");
    wg_put_text(out->sink, "{\"type\":\"Feature\",\"id\":");
    wg_put_integer(out->sink, (int64_t)out->features);
    wg_put_text(out->sink, ",\"properties\":{\"feature\":");
    wg_put_json(out->sink, wg_geojson_kinds[feature]);
}

void wg_geojson_open_geometry(wg_geojson *out, const char *type)
{
    wg_put_text(out->sink, "},\"geometry\":{\"type\":\"");
    wg_put_text(out->sink, type);
    wg_put_text(out->sink, "\",\"coordinates\":");
}

void wg_geojson_position(wg_sink *sink, const char *before, wg_fix longitude, wg_fix latitude)
{
    wg_put_text(sink, before);
    wg_put_char(sink, '[');
    wg_put_fix(sink, longitude);
    wg_put_char(sink, ',');
    wg_put_fix(sink, latitude);
    wg_put_char(sink, ']');
}

void wg_geojson_columns(wg_geojson *out, const wg_table *table, size_t row)
{
    /* The first is ours, and a GeoPackage keeps the others for itself. */
    static const char *const taken[] = {"feature", "fid", "geom", NULL};
    static const char *const instead[] = {"_feature", "_fid", "_geom"};
    for (size_t i = 0; i < table->column_count; i++) {
        int clash = wg_find_word(taken, table->columns[i].name);
        wg_put_key(out->sink, clash < 0 ? table->columns[i].name : instead[clash]);
        wg_put_json_cell(out->sink, out->world, &table->columns[i], row);
    }
}
