/* Describes kits and adventure sites. */
#include "level/tiles/build.h"
#include "level/tiles/site_table.h"

#include <string.h>

/* Adds a name to a list that is parted by commas, unless it is there. */
static const char *with(wg_context *context, const char *list, const char *name)
{
    if (!list || wg_list_has(list, name))
        return list;
    return wg_format_text(context, "%s%s%s", list, list[0] ? "," : "", name);
}

static void put_list(wg_sink *sink, const char *label, const char *list)
{
    if (!list || !list[0])
        return;
    wg_put_format(sink, "    %s: ", label);
    for (; *list; list++)
        wg_put(sink, *list == ',' ? ", " : list, *list == ',' ? 2 : 1);
    wg_put_char(sink, '\n');
}

static bool list_kit(wg_context *context, const wg_source *source, wg_sink *sink)
{
    const wg_kit *kit = wg_kit_read(context, source);
    if (!kit)
        return false;
    const char *names[] = {[WG_GROUP_PLAIN] = "", [WG_GROUP_OPTIONAL] = "", [WG_GROUP_BOSS] = ""};
    const char *slots = "";
    for (size_t i = 0; i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        const wg_group *group = &kit->groups.items[piece->group];
        names[group->kind] = with(context, names[group->kind],
                                  group->kind == WG_GROUP_BOSS ? piece->name : group->name);
        for (size_t slot = 0; slot < piece->slots.count; slot++)
            slots = with(context, slots, piece->slots.items[slot].name);
    }
    wg_put_format(sink, "%s: %s\n    %zu pieces, %dx%d, travel %s\n", kit->name, kit->about,
                  kit->pieces.count, kit->growth.size.width, kit->growth.size.height,
                  wg_travel_names[kit->growth.travel]);
    put_list(sink, "groups", names[WG_GROUP_PLAIN]);
    put_list(sink, "optional zones", names[WG_GROUP_OPTIONAL]);
    put_list(sink, "boss zones", names[WG_GROUP_BOSS]);
    put_list(sink, "slots", slots);
    return !wg_failed(context);
}

static bool list_sites(wg_context *context, const wg_source *source, wg_sink *sink)
{
    wg_site_table table;
    if (!wg_site_table_read(context, source, &table))
        return false;
    const char *sites = "";
    for (size_t row = 0; row < table.count; row++)
        if (!wg_serves_any_site(&table.rows[row]))
            sites = with(context, sites, table.rows[row].site);
    wg_put_text(sink, "\nfor any kit:\n");
    put_list(sink, "sites", sites);
    return !wg_failed(context);
}

bool wg_tiles_list(wg_context *context, const wg_tiles_params *params, wg_sink *sink)
{
    if (params->kit.bytes && !list_kit(context, &params->kit, sink))
        return false;
    for (const wg_shared_file *file = wg_shared_files; !params->kit.bytes && file->folder; file++)
        if (!strcmp(file->folder, "kits") && !list_kit(context, &file->source, sink))
            return false;
    return list_sites(context, &params->sites, sink);
}
