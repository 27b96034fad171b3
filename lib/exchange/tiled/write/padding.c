#include "exchange/tiled/write/padding.h"

#include "base/random.h"
#include "draw/level/level.h"
#include "draw/png/png.h"
#include "exchange/path.h"

#include <string.h>

enum { PADDING = 1 }; /* pixels on each side, for each cell of a tile's width */

int wg_painted_pixels(const wg_map_draft *draft)
{
    return WG_CLAMP(WG_MAX(draft->map.tile_width, draft->map.tile_height), 2, WG_MAX_TILE_PIXELS);
}

const char *wg_generated_image_name(const wg_map_draft *draft, const char *stem, uint64_t digest)
{
    digest = wg_seed_item(digest, (uint64_t)draft->map.tile_width);
    digest = wg_seed_item(digest, (uint64_t)draft->map.tile_height);
    return wg_format_text(draft->context, "%s-%08x.png", stem, (unsigned)(digest >> 32));
}

bool wg_needs_image(const wg_map_draft *draft, const char *name)
{
    const char *path =
        draft->output && name ? wg_path_join(draft->context, draft->output->folder, name) : NULL;
    return path && !wg_locate_file(draft->context, path);
}

/* The pixel of the art that shows at a place along one axis of the padded image. */
static int art_pixel(int place, int cells, int cell_pixels, int painted)
{
    int pitch = cells * (cell_pixels + 2 * PADDING);
    int within = WG_CLAMP(place % pitch - cells * PADDING, 0, cells * cell_pixels - 1);
    return place / pitch * cells * painted + (2 * within + 1) * painted / (2 * cell_pixels);
}

bool wg_write_padded(const wg_map_draft *draft, const char *name, const wg_image *art,
                     wg_image_cut cut)
{
    wg_context *context = draft->context;
    int across = draft->map.tile_width, down = draft->map.tile_height;
    int painted = art->width / cut.columns, large_end = cut.large_rows * (down + 2 * PADDING);
    wg_image padded;
    if (!wg_image_new(context, cut.columns * (across + 2 * PADDING),
                      cut.rows * (down + 2 * PADDING), &padded))
        return false;
    int *art_x = WG_NEW(context, int, (size_t)padded.width);
    for (int y = 0; art_x && y < padded.height && wg_progress(context, NULL, 0, 0); y++) {
        int cells = y < large_end ? cut.large : 1;
        for (int x = 0; (y == 0 || y == large_end) && x < padded.width; x++)
            art_x[x] = art_pixel(x, cells, across, painted);
        const wg_colour *from = wg_pixel(art, 0, art_pixel(y, cells, down, painted));
        wg_colour *to = wg_pixel(&padded, 0, y);
        for (int x = 0; x < padded.width; x++)
            to[x] = from[art_x[x]];
    }
    const wg_folder *folder = &draft->output->beside;
    wg_sink png = wg_sink_to_memory(context);
    return !wg_failed(context) &&
           wg_write_png(&png, WG_PNG_RGBA, padded.width, padded.height, padded.pixels) &&
           folder->put(context, folder->user, name, png.bytes, png.size);
}

uint32_t wg_use_generated_image(wg_map_draft *draft, const char *name, const char *image,
                                wg_image_cut cut, int cells)
{
    wg_tiled_map *map = &draft->map;
    if (!name || !image)
        return 0;
    wg_tileset tileset = {name,
                          "",
                          image,
                          wg_map_next_gid(map),
                          .count = (uint32_t)(cut.columns / cells * (cut.rows / cells)),
                          .columns = (uint32_t)(cut.columns / cells),
                          .image_width = (uint32_t)(cut.columns * (map->tile_width + 2 * PADDING)),
                          .image_height = (uint32_t)(cut.rows * (map->tile_height + 2 * PADDING)),
                          .tile_width = (uint32_t)(cells * map->tile_width),
                          .tile_height = (uint32_t)(cells * map->tile_height),
                          .margin = (uint32_t)(cells * PADDING),
                          .spacing = (uint32_t)(cells * 2 * PADDING),
                          .offset_x = -(cells / 2) * map->tile_width,
                          .offset_y = cells / 2 * map->tile_height};
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const wg_tileset *had = &map->tilesets.items[i];
        if (had->count == tileset.count && strcmp(wg_base_name(had->image), image) == 0)
            return had->first;
    }
    return WG_PUSH(draft->context, map->tilesets, tileset) ? tileset.first : 0;
}
