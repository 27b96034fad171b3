/* Names what the town has, and writes its tables and promises. */
#include "base/format.h"
#include "level/streets/town.h"

enum { REMEMBERED = 64 }; /* materials */

static wg_table *new_table(const wg_town *town, const char *name, const char *schema)
{
    return wg_failed(town->context)
               ? NULL
               : wg_table_new(town->context, town->build->world, name, schema, 0);
}

/* The first square is the market. A street that has no tile left is not listed. */
static bool record_streets(wg_town *town)
{
    wg_table *table = new_table(town, "street", WG_STREET_SCHEMA);
    bool *paved = WG_NEW(town->context, bool, town->streets.count + 1);
    if (!table || !paved)
        return false;
    const uint32_t *layer = town->street;
    for (size_t cell = 0, cells = wg_cell_count(town->build->world); cell < cells; cell++)
        paved[layer[cell]] = true;
    for (uint32_t id = 1; id <= town->streets.count; id++) {
        wg_street *street = &town->streets.items[id - 1];
        const char *rank = wg_street_ranks[street->rank];
        if (!paved[id])
            continue;
        street->name = wg_coin(town, id == 1 ? "market" : rank, street->ends[1]);
        if (!street->name ||
            !wg_table_append(town->context, table, 7, id, street->name, rank, street->ends[0].x,
                             street->ends[0].y, street->ends[1].x, street->ends[1].y))
            return false;
    }
    return true;
}

/* A building that has no name of its own goes by its number in the street. */
static bool record_building(wg_town *town, wg_table *table, const wg_house *house)
{
    const wg_lot *lot = house->piece->lot;
    wg_street *street = house->street ? &town->streets.items[house->street - 1] : NULL;
    char address[WG_MESSAGE_SIZE] = "";
    if (!lot->names && street && street->name[0])
        wg_print(address, sizeof address, "%u %s", ++street->doors, street->name);
    const char *name = lot->names ? wg_coin(town, lot->names, house->door) : address;
    bool has_plot = lot->part != WG_AS_TOWER;
    int front = house->plot.width - wg_shares_walls(house->piece, house->loose);
    int depth = house->plot.depth + house->yard + (house->yard > 0); /* with the fence */
    return name &&
           wg_table_append(town->context, table, 11, house->id, house->piece->name, name,
                           (uint32_t)wg_town_cell(town, house->door), house->door.x, house->door.y,
                           (uint32_t)(house - town->houses.items) + 1, house->street, lot->is_main,
                           has_plot ? front : 0, has_plot ? depth : 0);
}

static bool record_buildings(wg_town *town)
{
    wg_table *table = new_table(town, "building", WG_BUILDING_SCHEMA);
    const wg_house **by_id = WG_NEW(town->context, const wg_house *, (size_t)town->buildings + 1);
    if (!table || !by_id)
        return false;
    for (size_t i = 0; i < town->houses.count; i++)
        by_id[town->houses.items[i].id] = &town->houses.items[i];
    for (uint32_t id = 1; id <= town->buildings; id++)
        if (!record_building(town, table, by_id[id]))
            return false;
    return true;
}

/* Looking a name up is slow, and a town's roofs are of a few materials. */
typedef struct materials {
    const char *listed[REMEMBERED];
    char renamed[REMEMBERED][WG_NAME_SIZE];
    size_t count;
} materials;

static const char *name_material(const wg_town *town, materials *known, const char *listed)
{
    for (size_t i = 0; i < WG_MIN(known->count, REMEMBERED); i++)
        if (known->listed[i] == listed)
            return known->renamed[i];
    size_t place = known->count++ % REMEMBERED;
    char name[WG_NAME_SIZE];
    wg_print(name, sizeof name, "%.*s", (int)strcspn(listed, ","), listed);
    wg_print(known->renamed[place], WG_NAME_SIZE, "%s", wg_renamed(town->build, name));
    known->listed[place] = listed;
    return known->renamed[place];
}

bool wg_append_roofs(const wg_town *town, wg_table *table)
{
    const char *forms[WG_ROOF_NONE];
    materials known = {0};
    for (int form = 0; form < WG_ROOF_NONE; form++)
        forms[form] = wg_renamed(town->build, wg_roof_forms[form]);
    for (size_t i = 0; table && i < town->roofs.count; i++) {
        const wg_roof *roof = &town->roofs.items[i];
        wg_table_append(town->context, table, 10, roof->building, roof->rect.left, roof->rect.top,
                        roof->rect.width, roof->rect.height, forms[roof->form],
                        name_material(town, &known, roof->material), roof->storeys, roof->runs_down,
                        roof->has_chimney);
    }
    return !wg_failed(town->context);
}

static bool record_outline(wg_town *town)
{
    wg_table *table = new_table(town, "boundary", WG_BOUNDARY_SCHEMA);
    for (size_t i = 0; table && i < town->outline.count; i++)
        wg_table_append(town->context, table, 2, wg_fix_from_double(town->outline.items[i].x),
                        wg_fix_from_double(town->outline.items[i].y));
    table = town->walled ? new_table(town, "gateway", WG_GATEWAY_SCHEMA) : NULL;
    for (const wg_road *road = town->roads; table && road < town->roads + town->road_count;
         road++) {
        const char *name = wg_coin(town, "gate", road->gate);
        if (name)
            wg_table_append(town->context, table, 5, road->gateway.left, road->gateway.top,
                            road->gateway.width, road->gateway.height, name);
    }
    return !wg_failed(town->context) &&
           (!town->walled || wg_set(town->context, town->build->world, WG_PROMISE_RAMPART, "yes"));
}

static bool record_river(const wg_town *town)
{
    return !town->river.count || (wg_set(town->context, town->build->world, "upstream",
                                         wg_side_names[wg_side_towards(town->facts.upstream)]) &&
                                  wg_set(town->context, town->build->world, "downstream",
                                         wg_side_names[wg_side_towards(town->facts.downstream)]));
}

bool wg_record_town(wg_town *town)
{
    wg_context *context = town->context;
    wg_world *world = town->build->world;
    return record_streets(town) && record_buildings(town) &&
           wg_append_roofs(town, new_table(town, "roof", WG_ROOF_SCHEMA)) && record_outline(town) &&
           record_river(town) && wg_set_number(context, world, "people", town->people) &&
           wg_set(context, world, "streets", wg_street_form_names[town->form]) &&
           wg_set(context, world, WG_PROMISE_BUILDINGS, "yes") &&
           wg_set(context, world, WG_PROMISE_STREETS, "yes");
}
