#include "level/node.h"

#include "base/words.h"
#include "kit/shape.h"
#include "world/journey.h"
#include "world/overworld.h"

#include <string.h>

/* What the table may ask of a node, in the order of these columns. */
static const char *const trait_columns[] = {"env", "biome", "role", "port", "links"};
enum { TRAITS = WG_COUNT(trait_columns), WORD_SIZE = 256, MANY_LINKS = 5 };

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

static bool add_kit(wg_context *context, wg_level_table *table, const char *word,
                    wg_kit_loader *load)
{
    const char *name = wg_copy_text(context, word);
    wg_source kit = wg_shared("kits", word);
    return name && (kit.bytes || !load || load(context, &table->csv.source, name, &kit)) &&
           WG_PUSH(context, table->kits, kit) && WG_PUSH(context, table->kit_names, name);
}

bool wg_level_table_read(wg_context *context, const wg_source *source, wg_kit_loader *load,
                         wg_level_table *table)
{
    wg_source chosen = source->bytes ? *source : wg_shared("levels", "fantasy");
    *table = (wg_level_table){0};
    if (!wg_csv_read(context, &chosen, "[env] [biome] [role] [port] [links] kit [palette] [site]",
                     &table->csv))
        return false;
    int column = wg_csv_column(&table->csv, "kit");
    for (size_t row = 0; row < table->csv.rows; row++) {
        const char *rest = wg_csv_cell(&table->csv, row, column);
        for (char word[WORD_SIZE]; next_alternative(&rest, word);)
            if (!is_blank(word) && !find_kit(table, word) && !add_kit(context, table, word, load)) {
                wg_prefix_error(context, "%s:%zu", chosen.name, table->csv.line[row]);
                return false;
            }
    }
    return true;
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

static const char *text_of(const wg_table *table, const char *column, uint32_t row)
{
    const wg_str *cells = wg_cells(table, column, WG_STR);
    return cells ? wg_text(table->world, cells[row]) : "";
}

static uint32_t number_of(const wg_table *table, const char *name, uint32_t row, uint32_t absent)
{
    const wg_column *column = wg_column_find(table, name);
    if (!column || column->type == WG_STR)
        return absent;
    double value = wg_cell_number(column, row);
    return (uint32_t)WG_CLAMP(value, 0, UINT32_MAX);
}

static wg_vec3 globe_place(const wg_network *network, uint32_t row)
{
    return wg_vec3_from_fix(network->x[row], network->y[row]);
}

static wg_pair bearing(const wg_overworld *overworld, uint32_t from, uint32_t to)
{
    const wg_network *network = &overworld->network;
    wg_space_kind space = overworld->world->space.kind;
    if (space != WG_SPHERE && space != WG_CUBE)
        return (wg_pair){wg_fix_to_double(network->x[to] - network->x[from]),
                         wg_fix_to_double(network->y[to] - network->y[from])};
    wg_vec3 east, north, there = globe_place(network, to);
    wg_vec3_east_north(globe_place(network, from), &east, &north);
    return (wg_pair){wg_vec3_dot(there, east), -wg_vec3_dot(there, north)};
}

/* The side with most sea in the next few cells, the nearest counting most; or WG_NO_SIDE. */
static int wettest_side(const wg_overworld *overworld, uint32_t row)
{
    enum { RINGS = 3, SPOKES = 24 };
    wg_vec3 place = globe_place(&overworld->network, row), east, north;
    wg_vec3_east_north(place, &east, &north);
    double wetness[4] = {0};
    for (int ring = 1; ring <= RINGS; ring++)
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            wg_pair way;
            wg_sin_cos_degrees((spoke + 0.5) * 360 / SPOKES, &way.y, &way.x);
            wg_vec3 out = wg_vec3_sub(wg_vec3_scale(east, way.x), wg_vec3_scale(north, way.y));
            out = wg_vec3_scale(out, ring * 0.9 * wg_cube_spacing(&overworld->cube));
            if (overworld->height[wg_cube_cell_at(&overworld->cube, wg_vec3_add(place, out))] <= 0)
                wetness[wg_side_towards(way)] += fmax(fabs(way.x), fabs(way.y)) / (ring * ring);
        }
    int best = 0;
    for (int side = 1; side < 4; side++)
        best = wetness[side] > wetness[best] ? side : best;
    return wetness[best] > 0 ? best : WG_NO_SIDE;
}

static bool list_ways(wg_context *context, const wg_overworld *overworld, uint32_t row,
                      wg_brief *brief)
{
    const wg_network *network = &overworld->network;
    uint32_t first = overworld->links.first[row];
    brief->way_count = overworld->links.first[row + 1] - first;
    brief->ways = WG_NEW(context, wg_way_out, brief->way_count);
    for (uint32_t i = 0; brief->ways && i < brief->way_count; i++) {
        uint32_t other = overworld->links.node[first + i], link = overworld->links.link[first + i];
        const char *kind = wg_text(overworld->world, network->kind[link]);
        brief->ways[i] =
            (wg_way_out){network->id[other], number_of(network->links, "lock", link, 0), kind,
                         !strcmp(kind, WG_KIND_SEA), bearing(overworld, row, other)};
    }
    return brief->ways != NULL;
}

/* Without a planet to ask, the sea lies the way that the first ship sails. */
static int find_sea(const wg_overworld *overworld, uint32_t row, const wg_brief *brief)
{
    const wg_way_out *lane = NULL;
    for (size_t i = 0; i < brief->way_count && !lane; i++)
        lane = brief->ways[i].by_sea ? &brief->ways[i] : NULL;
    if (!lane && !number_of(overworld->network.nodes, "port", row, 0))
        return WG_NO_SIDE;
    int side = overworld->height ? wettest_side(overworld, row) : WG_NO_SIDE;
    return side != WG_NO_SIDE ? side
           : lane             ? wg_side_towards(lane->towards)
                              : (int)(brief->node % 4);
}

bool wg_node_level(wg_context *context, const wg_overworld *overworld, uint32_t row,
                   const wg_level_table *table, wg_tiles_params *params, wg_world *world)
{
    const wg_table *nodes = overworld->network.nodes;
    const char *role = text_of(nodes, "role", row), *env = text_of(nodes, "env", row);
    const char *biome = text_of(nodes, "biome", row);
    wg_brief brief = {.node = overworld->network.id[row],
                      .key = number_of(nodes, "key", row, 0),
                      .difficulty = number_of(nodes, "difficulty", row, 1),
                      .name = text_of(nodes, "name", row),
                      .boss = !strcmp(role, WG_ROLE_BOSS)};
    uint64_t drawn = wg_seed_item(wg_seed_name(0, overworld->world->seed), brief.node);
    char seed[WG_NUMBER_SIZE];
    wg_format_integer(seed, number_of(nodes, "seed", row, (uint32_t)drawn));
    if (!wg_world_set_seed(context, world, seed) || !list_ways(context, overworld, row, &brief))
        return false;
    brief.sea_side = find_sea(overworld, row, &brief);

    const char links[] = {(char)('0' + WG_MIN(brief.way_count, MANY_LINKS)), 0};
    const char *traits[TRAITS] = {env, biome[0] ? biome : env, role[0] ? role : WG_ROLE_FIELD,
                                  brief.sea_side == WG_NO_SIDE ? "no" : "yes", links};
    uint64_t choices = wg_world_seed(world, "levels");
    const char *kit = look_up(context, &table->csv, "kit", traits, choices);
    brief.palette = look_up(context, &table->csv, "palette", traits, choices);
    brief.site = look_up(context, &table->csv, "site", traits, choices);
    if (wg_failed(context))
        return false;
    if (params->kit.bytes)
        brief.palette = "";
    else if (!kit[0])
        return wg_fail(context,
                       "no row of table %s gives node %u a kit; add one that fits any node",
                       table->csv.source.name, brief.node);
    wg_tiles_params own = *params;
    own.brief = &brief;
    own.kit = params->kit.bytes ? params->kit : *find_kit(table, kit);
    if (!own.kit.built_in) {
        params->kit = own.kit;
        params->palette = !params->palette && brief.palette[0] ? brief.palette : params->palette;
    }
    if (wg_tiles_run(context, world, &own))
        return true;
    wg_prefix_error(context, "node %u", brief.node);
    return false;
}
