#include "exchange/atlas.h"

#include "base/base64.h"
#include "draw/png/deflate.h"
#include "draw/scene/guide.h"
#include "world/stream.h"

#include <string.h>

enum { STRIP_BYTES = 1 << 20 };
#define POSTER_SIGNS 1100.0 /* the width, in pixels, at which a screen usually shows it */

static bool put_file(const wg_folder *folder, const char *name, const wg_sink *sink)
{
    return !wg_failed(sink->context) &&
           folder->put(sink->context, folder->user, name, sink->bytes, sink->size);
}

void wg_atlas_put_kits(wg_sink *site)
{
    wg_put_text(site, "\"kits\":{");
    for (const wg_shared_file *file = wg_shared_files; file->folder; file++) {
        if (strcmp(file->folder, "kits") != 0)
            continue;
        wg_put_json(site, file->source.name);
        wg_put_char(site, ':');
        wg_put_json(site, file->source.bytes);
        wg_put_text(site, ",\n");
    }
    wg_put_text(site, "},\n");
}

static void put_places(wg_sink *site, const wg_world *world)
{
    const wg_table *nodes = wg_table_find(world, "node");
    const uint32_t *id = wg_cells(nodes, "id", WG_U32);
    const char *start = wg_get(world, "journey.start");
    wg_put_format(site, "\"space\":\"%s\",\"start\":", wg_space_names[world->space.kind]);
    wg_put_json(site, start ? start : "");
    wg_put_text(site, ",\"ids\":[");
    for (size_t row = 0; id && row < nodes->rows; row++)
        wg_put_format(site, "%u,", id[row]);
    wg_put_text(site, "],\n");
}

bool wg_atlas_put_poster(wg_sink *site, const wg_folder *folder, const wg_world *world,
                         const wg_picture_params *params)
{
    wg_context *context = site->context;
    wg_picture_params poster = *params;
    wg_scene scene;
    /* Through a window, as the page draws: with no legend. */
    poster.window = (wg_maybe_size){{WG_MAX_PICTURE, WG_MAX_PICTURE}, true};
    poster.sign_scale = (wg_maybe_number){WG_MAX(poster.width.value / POSTER_SIGNS, 1), true};
    if (!wg_scene_open(context, world, params, &scene) || /* so that an error names --width */
        !wg_scene_open(context, world, &poster, &scene))
        return false;
    wg_guide guide;
    wg_guide_open(context, &guide);
    scene.guide = &guide;
    wg_sink png = wg_sink_to_memory(context);
    put_places(site, world);
    wg_put_text(site, "\"poster\":");
    bool written = wg_scene_write_png(&png, &scene) && wg_guide_write(site, &scene) &&
                   put_file(folder, "map.png", &png);
    wg_put_text(site, ",\n");
    wg_guide_close(&guide);
    return written;
}

/* The strips, joined, are one deflate stream. */
bool wg_atlas_write_stream(wg_context *context, const wg_folder *folder, const char *name,
                           const wg_world *world)
{
    wg_sink stream = wg_sink_to_memory(context), script = wg_sink_to_memory(context);
    uint8_t *packed = WG_NEW(context, uint8_t, wg_deflate_room(STRIP_BYTES));
    if (!packed || !wg_write_world(&stream, world, WG_BINARY, false))
        return false;
    wg_put_text(&script, "atlasStream([\n");
    for (size_t at = 0; at < stream.size && !wg_failed(context); at += STRIP_BYTES) {
        size_t size = WG_MIN(stream.size - at, STRIP_BYTES);
        size = wg_deflate_strip(context, (const uint8_t *)stream.bytes + at, size,
                                at + size == stream.size, packed);
        wg_put_char(&script, '"');
        wg_put_base64(&script, packed, size);
        wg_put_text(&script, "\",\n");
    }
    wg_put_text(&script, "]);\n");
    return put_file(folder, name, &script);
}
