#include "level/node.h"

#include "base/system.h"
#include "base/words.h"
#include "kit/town.h"
#include "level/node/brief.h"
#include "level/node/descent.h"
#include "world/journey.h"
#include "world/optional.h"
#include "world/origin.h"
#include "world/pin.h"

#include <string.h>

/* What the table may ask of a node, in the order of these columns. */
static const char *const trait_columns[] = {"env",   "biome", "role",   "port",
                                            "links", "haunt", "settled"};
enum { TRAITS = WG_COUNT(trait_columns), WORD_SIZE = 256, MANY_LINKS = 5, SETTLED_PEOPLE = 200 };

/* Copies the first of the alternatives in *rest, and moves on. False when there are no more. */
static bool next_alternative(const char **rest, char word[WORD_SIZE])
{
    if (!*rest)
        return false;
    size_t length = strcspn(*rest, "|"), kept = WG_MIN(length, WORD_SIZE - 1);
    memcpy(word, *rest, kept);
    word[kept] = 0;
    *rest = (*rest)[length] ? *rest + length + 1 : NULL;
    return true;
}

static bool is_blank(const char *cell)
{
    return !cell[0] || !strcmp(cell, "*") || !strcmp(cell, "-");
}

static const wg_source *find_kit(const wg_level_table *table, const char *name)
{
    for (size_t i = 0; i < table->kit_names.count; i++)
        if (!strcmp(table->kit_names.items[i], name))
            return &table->kits.items[i];
    return NULL;
}

/* A path in the table is taken from the table's own folder. */
static bool load_kit(wg_context *context, const wg_source *table, const char *name, wg_source *kit)
{
    const char *slash = wg_is_rooted(name) ? NULL : strrchr(table->name, '/');
    const char *path =
        slash ? wg_format_text(context, "%.*s/%s", (int)(slash - table->name), table->name, name)
              : name;
    return path && wg_load_file(context, path, kit);
}

static bool add_kit(wg_context *context, wg_level_table *table, const char *word, bool load)
{
    const char *name = wg_copy_text(context, word);
    wg_source kit = wg_shared("kits", word);
    return name && (kit.bytes || !load || load_kit(context, &table->csv.source, name, &kit)) &&
           WG_PUSH(context, table->kits, kit) && WG_PUSH(context, table->kit_names, name);
}

/* A party that must walk in one level cannot be asked to swim in the next. */
static bool find_travel(wg_context *context, wg_level_table *table)
{
    table->travel = WG_SWIM;
    for (size_t i = 0; i < table->kits.count && table->travel != WG_WALK; i++) {
        if (!table->kits.items[i].bytes)
            continue;
        wg_scope scope = wg_scope_open(context);
        const wg_kit *kit = wg_kit_borrow(context, &table->kits.items[i]);
        if (kit)
            table->travel = WG_MIN(table->travel, kit->growth.travel);
        wg_scope_close(context, scope);
    }
    return !wg_failed(context);
}

static bool read_plan_cell(wg_context *context, const char *cell, wg_range *rooms)
{
    return wg_parse_plan_rooms(is_blank(cell) ? "" : cell, rooms) ||
           wg_fail(context,
                   "plan is '%.40s'; write a number of rooms, a range such as 8..24, or none",
                   cell);
}

/* A blank cell gives 0..0. */
static bool read_people_cell(wg_context *context, const char *cell, wg_range *people)
{
    *people = (wg_range){0, 0};
    return is_blank(cell) || !strcmp(cell, "own") ||
           wg_parse_range(cell, WG_LEAST_PEOPLE, WG_MOST_PEOPLE, people) ||
           wg_fail(context, "people is '%.40s'; write a number or a range, within %d..%d", cell,
                   WG_LEAST_PEOPLE, WG_MOST_PEOPLE);
}

static bool read_row(wg_context *context, wg_level_table *table, size_t row, bool load)
{
    const wg_csv *csv = &table->csv;
    char word[WORD_SIZE];
    wg_range rooms, people;
    for (const char *rest = wg_csv_cell(csv, row, wg_csv_column(csv, "kit"));
         next_alternative(&rest, word);)
        if (!is_blank(word) && !find_kit(table, word) && !add_kit(context, table, word, load))
            return false;
    for (const char *rest = wg_csv_cell(csv, row, wg_csv_column(csv, "plan"));
         next_alternative(&rest, word);)
        if (!read_plan_cell(context, word, &rooms))
            return false;
    for (const char *rest = wg_csv_cell(csv, row, wg_csv_column(csv, "people"));
         next_alternative(&rest, word);)
        if (!read_people_cell(context, word, &people))
            return false;
    return true;
}

bool wg_level_table_read(wg_context *context, const wg_source *source, bool load,
                         wg_level_table *table)
{
    wg_source chosen = source->bytes ? *source : wg_shared("levels", "fantasy");
    *table = (wg_level_table){0};
    if (!wg_csv_read(context, &chosen,
                     "[env] [biome] [role] [port] [links] [haunt] [settled] kit [palette] [site] "
                     "[plan] [people]",
                     &table->csv))
        return false;
    for (size_t row = 0; row < table->csv.rows; row++)
        if (!read_row(context, table, row, load)) {
            wg_prefix_error(context, "%s:%zu", chosen.name, table->csv.line[row]);
            return false;
        }
    return find_travel(context, table);
}

static bool row_fits(const wg_csv *csv, size_t row, const char *const traits[TRAITS])
{
    for (int i = 0; i < TRAITS; i++) {
        const char *rest = wg_csv_cell(csv, row, wg_csv_column(csv, trait_columns[i]));
        bool fits = is_blank(rest);
        for (char word[WORD_SIZE]; !fits && next_alternative(&rest, word);)
            fits = wg_same_word(word, traits[i]) || (word[0] && wg_has_word(traits[i], word));
        if (!fits)
            return false;
    }
    return true;
}

/* The first row that fits and has a value decides. It may offer several, or "own" for the kit's. */
static const char *look_up(wg_context *context, const wg_csv *csv, const char *column,
                           const char *const traits[TRAITS], uint64_t seed)
{
    wg_random random = wg_random_from(wg_seed_name(seed, column));
    for (size_t row = 0; row < csv->rows; row++) {
        const char *rest = wg_csv_cell(csv, row, wg_csv_column(csv, column));
        if (is_blank(rest) || !row_fits(csv, row, traits))
            continue;
        char word[WORD_SIZE], drawn[WORD_SIZE] = "";
        for (uint32_t seen = 1; next_alternative(&rest, word); seen++)
            if (!wg_random_below(&random, seen))
                memcpy(drawn, word, strlen(word) + 1);
        return is_blank(drawn) || !strcmp(drawn, "own") ? "" : wg_copy_text(context, drawn);
    }
    return "";
}

/* A crop keeps a planet's places, but not all their links, nor the coast that they were put on. */
static bool has_cropped_places(const wg_world *world)
{
    return wg_get(world, "crop-lon") && !wg_get(world, "promise.places") &&
           !wg_get(world, "promise.count");
}

/* A node may name its own kit, which then keeps its palette, as one that is given does. */
static bool choose_kit(wg_context *context, const wg_world *overworld, const wg_level_table *table,
                       const char *own, const char *usual, wg_brief *brief, wg_source *kit)
{
    const char *name = own[0] ? own : usual;
    const wg_source *listed = find_kit(table, name);
    if (!name[0])
        return wg_fail(context,
                       "no row of table %s gives node %u a kit; add one that fits any node",
                       table->csv.source.name, brief->node);
    if (strcmp(name, usual) != 0)
        brief->palette = "";
    if (!wg_attached_file(context, overworld, name, kit))
        return false;
    *kit = kit->bytes ? *kit : listed ? *listed : wg_shared("kits", name);
    return kit->bytes ||
           wg_fail(context,
                   "node %u has the kit '%.60s', which is neither built in nor in table %s; "
                   "give --levels a table that names it",
                   brief->node, name, table->csv.source.name);
}

bool wg_node_level(wg_context *context, const wg_overworld *overworld, uint32_t row,
                   const wg_level_table *table, wg_tiles_params *params, wg_world *world)
{
    if (has_cropped_places(overworld->world))
        return wg_fail(context, "a crop has only some of its places' links, so their levels would "
                                "differ; make them from the planet that it was cut from");
    const wg_table *nodes = overworld->network.nodes;
    const char *role = wg_optional_text(nodes, "role", row);
    const char *env = wg_optional_text(nodes, "env", row);
    const char *biome = wg_origin_of(&overworld->network, row).biome;
    wg_brief brief;
    if (!wg_brief_read(context, overworld, row, &brief))
        return false;
    uint64_t drawn = wg_seed_item(wg_seed_name(0, overworld->world->seed), brief.node);
    char seed[WG_NUMBER_SIZE];
    uint32_t own_seed = wg_optional_number(nodes, "seed", row, 0);
    wg_format_integer(seed, own_seed ? own_seed : (uint32_t)drawn);
    if (!wg_world_set_seed(context, world, seed))
        return false;

    const char links[] = {(char)('0' + WG_MIN(brief.way_count, MANY_LINKS)), 0};
    bool settled = brief.town.is_capital || WG_OR(brief.town.walled, 0) ||
                   WG_OR(brief.town.people, 0) >= SETTLED_PEOPLE;
    const char *traits[TRAITS] = {env,
                                  biome[0] ? biome : env,
                                  role[0] ? role : WG_ROLE_FIELD,
                                  brief.sea_side == WG_NO_SIDE ? "no" : "yes",
                                  links,
                                  brief.own_site,
                                  settled ? "yes" : "no"};
    uint64_t choices = wg_world_seed(world, "levels");
    const char *kit = look_up(context, &table->csv, "kit", traits, choices);
    brief.palette = look_up(context, &table->csv, "palette", traits, choices);
    brief.site = look_up(context, &table->csv, "site", traits, choices);
    const char *plan = look_up(context, &table->csv, "plan", traits, choices);
    brief.site_is_demanded = !table->csv.source.built_in;
    const char *census = look_up(context, &table->csv, "people", traits, choices);
    wg_range people;
    if (wg_failed(context) || !read_people_cell(context, census, &people))
        return false;
    if (people.low && !brief.town.people.given)
        brief.town.people = (wg_maybe_int){wg_draw_people(people, choices), true};
    wg_tiles_params own = *params;
    own.brief = &brief;
    if (params->kit.bytes)
        brief.palette = "";
    else if (!choose_kit(context, overworld->world, table, wg_optional_text(nodes, "kit", row), kit,
                         &brief, &own.kit))
        return false;
    if (wg_optional_text(nodes, "palette", row)[0])
        brief.palette = wg_optional_text(nodes, "palette", row);
    if (!params->kit.bytes && !own.growth.travel.given)
        own.growth.travel = (wg_maybe_int){table->travel, true};
    /* History names a kit's file, unless the overworld holds it. */
    wg_source attached;
    if (!wg_attached_file(context, overworld->world, own.kit.name, &attached))
        return false;
    if (!own.kit.built_in && !attached.bytes) {
        params->growth.travel = own.growth.travel;
        params->kit = own.kit;
        params->palette = !params->palette && brief.palette[0] ? brief.palette : params->palette;
    }
    if (wg_optional_text(nodes, "plan", row)[0])
        plan = wg_optional_text(nodes, "plan", row);
    wg_range rooms;
    bool may_be_planned = (plan[0] && !wg_same_word(plan, "none")) || wg_table_find(world, "room");
    if ((!may_be_planned || wg_brief_spare_back_way(context, overworld, row, &brief)) &&
        wg_take_attached_plan(context, overworld->world, plan, world) &&
        (wg_table_find(world, "room") ? wg_follow_given_plan(context, world, &brief, &own)
                                      : read_plan_cell(context, plan, &rooms) &&
                                            wg_plan_descent(context, world, rooms, &brief, &own)) &&
        wg_tiles_run(context, world, &own))
        return true;
    wg_prefix_error(context, "node %u", brief.node);
    return false;
}
