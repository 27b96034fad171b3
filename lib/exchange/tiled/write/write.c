/* A level's map: its tiles, then its objects, then the record by which it reads back. */
#include "exchange/tiled/write/draft.h"

#include <string.h>

/* No rule starts as XML or JSON does. */
static bool is_tiled_file(const wg_source *source)
{
    const char *text = source->bytes + strspn(source->bytes, "\xef\xbb\xbf \t\r\n");
    return *text == '<' || *text == '{' ||
           (source->size > 2 && (unsigned char)*text >= 0xfe &&
            (text[2] == '<' || (!text[2] && text[3] == '<')));
}

static bool lay_tiles(wg_map_draft *draft)
{
    const wg_tiled_params *params = draft->params;
    if (params->tileset.bytes && is_tiled_file(&params->tileset))
        return wg_lay_by_terrains(draft);
    if (params->terrains)
        return wg_fail_usage(draft->context, "--terrain needs a --tileset that is a .tsx or .tsj");
    if (params->tileset.bytes)
        return wg_lay_by_rules(draft);
    if (wg_has_art(draft->world) && !params->generated)
        return wg_lay_art(draft);
    return wg_lay_generated(draft, NULL);
}

bool wg_write_tiled(wg_sink *sink, const wg_world *world, const wg_tiled_params *params,
                    const wg_output *output)
{
    wg_map_draft draft;
    return wg_map_draft_open(sink->context, world, params, output, &draft) && lay_tiles(&draft) &&
           wg_add_row_objects(&draft) && wg_add_record(&draft) && wg_put_map(sink, &draft.map);
}
