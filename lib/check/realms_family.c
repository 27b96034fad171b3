/* Realms and cultures on the map. */
#include "check/realms.h"

#include "world/overworld.h"

#include <string.h>

typedef struct division {
    wg_network network;
    wg_id_index ids; /* of the realms or the cultures */
    uint32_t *part, *owner, parts;
} division;

static bool open_division(wg_context *context, const wg_subject *subject, const char *name,
                          division *map)
{
    const wg_table *table = wg_table_need(context, subject->world, name, "wgen-realms");
    if (!table || !wg_cells_need(context, table, "id", WG_U32) ||
        !wg_network_open(context, subject->world, &map->network))
        return false;
    double promised = (double)table->rows;
    if (strcmp(subject->value, "yes") != 0 &&
        !wg_promised_number(context, subject, 0, WG_MAX_NODES, &promised))
        return false;
    if (promised != (double)table->rows)
        return wg_broken(context, "there are %zu %ss, not %s", table->rows, name, subject->value);
    map->part = WG_NEW(context, uint32_t, map->network.node_count);
    if (!map->part || !wg_id_index_build(context, table, &map->ids) ||
        !wg_find_realm_parts(context, &map->network, name, map->part, &map->owner, &map->parts))
        return false;
    for (uint32_t part = 0; part < map->parts; part++)
        if (wg_id_row(&map->ids, map->owner[part]) == WG_NONE)
            return wg_broken(context, "the map has a %s %u, and the table has not", name,
                             map->owner[part]);
    return true;
}

/* Gives the pieces as sets, joined by the sea links between a realm's own places. */
static uint32_t *join_by_sea(wg_context *context, const division *map)
{
    const wg_network *network = &map->network;
    wg_str sea = wg_find_text(network->nodes->world, WG_KIND_SEA);
    uint32_t *sets = wg_sets_new(context, map->parts);
    for (size_t link = 0; sets && link < network->link_count; link++) {
        uint32_t a = map->part[network->a[link]], b = map->part[network->b[link]];
        if (network->kind[link] == sea && a != WG_NONE && b != WG_NONE &&
            map->owner[a] == map->owner[b])
            wg_sets_join(sets, a, b);
    }
    return sets;
}

static bool verify_realms(wg_context *context, const wg_subject *subject)
{
    division map;
    wg_realm_rows realms;
    if (!open_division(context, subject, "realm", &map) ||
        !WG_READ_ROWS(context, subject->world, "realm", REALM, &realms))
        return false;
    uint32_t *sets = join_by_sea(context, &map), *home = WG_NEW(context, uint32_t, realms.count);
    if (!sets || !home)
        return false;
    for (size_t row = 0; row < realms.count; row++) {
        uint32_t capital = wg_id_row(&map.network.index, realms.capital[row]);
        uint32_t part = capital == WG_NONE ? WG_NONE : map.part[capital];
        if (part == WG_NONE || map.owner[part] != realms.id[row])
            return wg_broken(context, "node %u, the capital of realm %u, is not in it",
                             realms.capital[row], realms.id[row]);
        home[row] = wg_sets_find(sets, part);
    }
    for (uint32_t part = 0; part < map.parts; part++)
        if (wg_sets_find(sets, part) != home[wg_id_row(&map.ids, map.owner[part])])
            return wg_broken(
                context,
                "a part of realm %u is joined to its capital by neither land nor a sea link",
                map.owner[part]);
    return wg_held(subject, "%zu realms, in %u pieces of land", realms.count, map.parts);
}

static bool verify_cultures(wg_context *context, const wg_subject *subject)
{
    division map;
    wg_culture_rows cultures;
    if (!open_division(context, subject, "culture", &map) ||
        !WG_READ_ROWS(context, subject->world, "culture", CULTURE, &cultures))
        return false;
    for (size_t row = 0; row < cultures.count; row++) {
        uint32_t hearth = wg_id_row(&map.network.index, cultures.hearth[row]);
        if (hearth == WG_NONE || map.part[hearth] == WG_NONE ||
            map.owner[map.part[hearth]] != cultures.id[row])
            return wg_broken(context, "node %u, the hearth of culture %u, is not in it",
                             cultures.hearth[row], cultures.id[row]);
    }
    return wg_held(subject, "%zu cultures", cultures.count);
}

static const wg_check checks[] = {
    {"realms",
     "there are this many realms; each holds its capital and places, and is joined by land or sea "
     "links",
     verify_realms},
    {"cultures", "there are this many cultures, and each holds its hearth and places",
     verify_cultures},
    {"history", "the events of this many years replay to the realms as they stand",
     wg_verify_history},
    {NULL}};

const wg_family wg_realms_family = {checks, wg_describe_realms};
