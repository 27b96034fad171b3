/* Makes a town's building anew within its outer walls, which its neighbours may share. */
#include "level/reroll/reroll.h"
#include "level/streets/town.h"

enum { HOUSE_TRIES = 12 };

static bool open_town(wg_reroll *job)
{
    wg_build *build = job->build;
    const uint32_t *building = wg_layer(build->world, "building", WG_U32);
    size_t cells = wg_cell_count(build->world);
    double people = WG_LEAST_PEOPLE;
    wg_town *town = job->town = WG_NEW(job->context, wg_town, 1);
    if (!town || !wg_get_number(job->context, build->world, "people", 0, INT32_MAX, &people))
        return false;
    *town = (wg_town){build,
                      job->context,
                      build->kit->town,
                      .people = (int)people,
                      .width = build->width,
                      .height = build->height};
    town->building = WG_NEW(job->context, uint32_t, cells);
    town->houses.items = WG_NEW(job->context, wg_house, job->was->piece_count);
    if (!town->building || !town->houses.items)
        return false;
    memcpy(town->building, building, cells * sizeof *building);
    return true;
}

/* A tower is never turned, and faces the way of its door. */
static wg_plot plot_of(const wg_placed *placed, wg_spot door)
{
    wg_rect rect = placed->bounds;
    wg_pair middle = {rect.left + rect.width / 2.0, rect.top + rect.height / 2.0};
    int facing = placed->piece->lot->part == WG_AS_TOWER
                     ? wg_side_towards(wg_pair_from(middle, wg_middle_of(door)))
                     : ((int)placed->pose.turn / 90 + 1) % 4;
    wg_plot plot = {{facing == 0 || facing == 1 ? rect.left + rect.width - 1 : rect.left,
                     facing == 1 || facing == 2 ? rect.top + rect.height - 1 : rect.top},
                    facing};
    plot.width = facing % 2 ? rect.width : rect.height;
    plot.depth = facing % 2 ? rect.height : rect.width;
    return plot;
}

/* Its row's bounds hold the walls that it shares, which are in its neighbours' zones. */
static bool find_house(const wg_reroll *job, uint32_t piece, wg_house *house)
{
    const wg_build *build = job->build;
    const wg_table *pieces = wg_table_find(build->world, "piece"),
                   *buildings = wg_table_find(build->world, "building");
    const uint32_t *of_piece = wg_cells(buildings, "piece", WG_U32),
                   *id = wg_cells(buildings, "id", WG_U32);
    const int32_t *x = wg_cells(buildings, "x", WG_I32), *y = wg_cells(buildings, "y", WG_I32);
    wg_placed placed = build->placed.items[piece];
    placed.bounds = (wg_rect){
        ((const int32_t *)wg_cells(pieces, "left", WG_I32))[piece],
        ((const int32_t *)wg_cells(pieces, "top", WG_I32))[piece],
        (int)WG_MIN(((const uint32_t *)wg_cells(pieces, "width", WG_U32))[piece], WG_KIT_MAX_SIDE),
        (int)WG_MIN(((const uint32_t *)wg_cells(pieces, "height", WG_U32))[piece],
                    WG_KIT_MAX_SIDE)};
    const wg_lot *lot = placed.piece->lot;
    wg_rect rect = placed.bounds, inner = wg_rect_round(wg_whole_level(build), -1);
    if (!lot || (lot->part != WG_ON_A_PLOT && lot->part != WG_AS_TOWER) || !of_piece || !id || !x ||
        !y || !wg_rect_has(inner, rect.left, rect.top) ||
        !wg_rect_has(inner, rect.left + rect.width - 1, rect.top + rect.height - 1) ||
        WG_MIN(rect.width, rect.height) < WG_LEAST_HOUSE)
        return false;
    for (size_t row = 0; row < buildings->rows; row++)
        if (of_piece[row] == job->former[piece].id && wg_rect_has(rect, x[row], y[row]))
            *house = (wg_house){placed.piece, plot_of(&placed, (wg_spot){x[row], y[row]}),
                                .id = id[row], .door = {x[row], y[row]}, .loose = true};
    return house->id;
}

static bool is_common(const wg_kit *kit, const wg_piece *piece)
{
    return wg_goes_by_weight(kit, piece) && !piece->shape.cells && !piece->lot->names &&
           !piece->min && !kit->groups.items[piece->group].min && !piece->lot->is_main;
}

/* A common house may become another that wants the same of its plot. */
static const wg_piece *draw_kind(const wg_town *town, const wg_house *house)
{
    const wg_kit *kit = town->build->kit;
    const wg_piece *old = house->piece, *drawn = old;
    wg_race draw = {house->seed, INFINITY};
    for (const wg_piece *piece = kit->pieces.items;
         is_common(kit, old) && piece < kit->pieces.items + kit->pieces.count; piece++) {
        const wg_lot *lot = piece->lot;
        bool fits = is_common(kit, piece) && lot->wall == old->lot->wall && lot->roofs.count &&
                    (lot->need == old->lot->need || lot->need == WG_NEAR_ANYTHING) &&
                    house->plot.width >= lot->front.low && house->plot.width <= lot->front.high &&
                    house->plot.depth >= lot->deep.low && house->plot.depth <= lot->deep.high &&
                    wg_kind_suits(town->build, piece, town->people) && wg_kind_is_left(town, piece);
        if ((fits || piece == old) &&
            wg_takes_lead(&draw, piece->identity, fmax(piece->weight, 1e-9)))
            drawn = piece;
    }
    return drawn;
}

/* False if a tile of its inside is not its own to change. */
static bool gut(wg_reroll *job, uint32_t piece, const wg_house *house)
{
    wg_build *build = job->build;
    wg_rect whole = wg_plot_rect(&house->plot), inside = wg_rect_round(whole, -1);
    WG_EACH_TILE (inside, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (job->was->zone[cell] != piece + 1)
            return false;
        build->tile[cell] = house->piece->lot->floor;
        job->town->building[cell] = house->id;
        for (int side = 0; side < 4; side++) {
            wg_spot next = wg_spot_on((wg_spot){x, y}, side, 1);
            if (!wg_rect_holds(inside, next) &&
                build->passable[build->tile[wg_cell(build, next.x, next.y)]])
                build->flags[cell] |= WG_KEPT;
        }
    }
    return true;
}

/* Whether some tile has changed, and none that must stay. */
static bool is_renewed(const wg_reroll *job, wg_rect rect)
{
    bool differs = false;
    WG_EACH_TILE (rect, x, y) {
        size_t cell = wg_cell(job->build, x, y);
        if (job->build->tile[cell] == job->was->tile[cell])
            continue;
        if (!job->is_open[cell])
            return false;
        differs = true;
    }
    return differs;
}

static bool try_house(wg_reroll *job, uint32_t piece, const wg_house *house,
                      const wg_doorways *ways)
{
    wg_build *build = job->build;
    wg_town *town = job->town;
    wg_rect rect = wg_plot_rect(&house->plot);
    size_t roofs = town->roofs.count;
    if (gut(job, piece, house) && wg_finish_house(town, house) && is_renewed(job, rect) &&
        wg_keeps_its_ways(job, piece, ways, 0))
        return true;
    if (build->unlucky)
        wg_clear_error(job->context);
    build->unlucky = false;
    town->roofs.count = roofs;
    wg_restore_piece(job, piece);
    const uint32_t *building = wg_layer(build->world, "building", WG_U32);
    WG_EACH_TILE (rect, x, y)
        town->building[wg_cell(build, x, y)] = building[wg_cell(build, x, y)];
    return false;
}

/* A drawing keeps its shape, and its own rules furnish it anew. */
static bool redraw(wg_reroll *job, uint32_t piece, const wg_house *house)
{
    wg_build *build = job->build;
    const wg_shape *shape = &house->piece->shape;
    if (house->plot.width != shape->width || house->plot.depth != shape->height)
        return true;
    if (house->piece->rules.count) {
        wg_rect drawing = {0, 0, shape->width, shape->height};
        job->former[piece].fate = WG_RECAST;
        WG_EACH_TILE (drawing, column, row) {
            size_t cell = wg_town_cell(job->town, wg_drawn_tile(&house->plot, column, row));
            if (wg_shape_at(shape, column, row) && build->zone[cell] == piece + 1 &&
                job->is_open[cell])
                build->tile[cell] = wg_shape_at(shape, column, row);
        }
        build->flags[wg_town_cell(job->town, house->door)] |= WG_KEPT;
    }
    return wg_roof_house(job->town, house, NULL, 0);
}

bool wg_rebuild_house(wg_reroll *job, uint32_t piece)
{
    wg_placed *placed = &job->build->placed.items[piece];
    wg_doorways ways = {0};
    if ((!job->town && !open_town(job)) || !wg_find_doorways(job, piece, &ways))
        return false;
    wg_house *house = &job->town->houses.items[piece];
    const wg_piece *old = placed->piece;
    bool is_house = find_house(job, piece, house);
    job->former[piece].fate = WG_REFILLED;
    house->seed = placed->identity;
    if (is_house && old->shape.cells)
        return redraw(job, piece, house);
    for (int i = 0; is_house && i < HOUSE_TRIES && !wg_failed(job->context); i++) {
        house->seed = wg_seed_item(placed->identity, (uint64_t)i), house->piece = old;
        house->piece = draw_kind(job->town, house);
        if (!try_house(job, piece, house, &ways))
            continue;
        wg_tally_piece(job, old, -1);
        wg_tally_piece(job, house->piece, 1);
        placed->piece = house->piece;
        job->former[piece].fate = WG_RECAST;
        break;
    }
    wg_release(job->context, ways.items);
    return !wg_failed(job->context);
}

/* A new roof is as high as the old, which rose towards the market. */
static bool replace_roofs(wg_town *town)
{
    wg_table *table = wg_table_find(town->build->world, "roof");
    const uint32_t *building = wg_cells(table, "building", WG_U32);
    const uint8_t *storeys = wg_cells(table, "storeys", WG_U8);
    if (!building || !storeys)
        return true;
    uint32_t *rows = WG_NEW(town->context, uint32_t, table->rows);
    wg_map highest = {0};
    size_t count = 0;
    for (size_t i = 0; i < town->roofs.count; i++)
        wg_map_put(town->context, &highest, town->roofs.items[i].building, 0);
    for (uint32_t row = 0; rows && row < table->rows; row++) {
        uint32_t high = wg_map_get(&highest, building[row]);
        if (high == WG_NONE)
            rows[count++] = row;
        else
            wg_map_put(town->context, &highest, building[row], WG_MAX(high, storeys[row]));
    }
    for (const wg_house *house = town->houses.items;
         house < town->houses.items + town->build->placed.count; house++)
        if (house->id && house->piece->shape.cells)
            wg_map_put(town->context, &highest, house->id, 0);
    for (wg_roof *roof = town->roofs.items; roof < town->roofs.items + town->roofs.count; roof++)
        if (!wg_failed(town->context) && wg_map_get(&highest, roof->building))
            roof->storeys = (int)wg_map_get(&highest, roof->building);
    return !wg_failed(town->context) && wg_begins_as(town->context, table, WG_ROOF_SCHEMA) &&
           wg_table_select(town->context, table, rows, count) && wg_append_roofs(town, table);
}

bool wg_record_houses(const wg_reroll *job)
{
    wg_world *world = job->build->world;
    wg_town *town = job->town;
    if (!town)
        return true;
    const wg_table *table = wg_table_find(world, "building");
    const uint32_t *id = wg_cells(table, "id", WG_U32);
    wg_str *kind = wg_cells(table, "kind", WG_STR);
    wg_map rebuilt = {0};
    for (uint32_t piece = 0; piece < job->was->piece_count; piece++)
        if (job->former[piece].fate == WG_RECAST &&
            !wg_map_put(job->context, &rebuilt, town->houses.items[piece].id, piece))
            return false;
    for (size_t row = 0; id && kind && row < table->rows; row++) {
        uint32_t piece = wg_map_get(&rebuilt, id[row]);
        if (piece != WG_NONE)
            kind[row] = wg_intern(job->context, world, town->houses.items[piece].piece->name);
    }
    memcpy(wg_layer(world, "building", WG_U32), town->building,
           wg_cell_count(world) * sizeof *town->building);
    return replace_roofs(town);
}
