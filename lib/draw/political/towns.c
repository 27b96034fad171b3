/* Places by their size, with their signs and names. The layout's signs are put to new uses here,
 * with the emblems of share/emblems/political.csv.
 *
 * A map too small for every sign to be seen is thinned, as an atlas is: it keeps the greatest
 * places that have room round them, and in the end only those that it could name. */
#include "draw/political/drawing.h"

#include "draw/network/names.h"
#include "draw/scene/guide.h"

#define PICTORIAL 9.0f    /* pixels: a sign of a smaller radius is a plain mark */
#define LEAST_RADIUS 3.0f /* pixels */
#define LEAST_TYPE 10.5f  /* pixels */
#define THINNED_ROOM 3.4f /* between the places of a thinned map, in sizes of type */

enum { GAPS = 3 }; /* between a sign and its name, that are tried at each of two sizes */

const wg_town_rank wg_town_ranks[WG_TOWN_RANKS] = {
    {WG_SIGN_START, "Capital", "capital", "capital-mark", 1.25f, 1.2f},
    {WG_SIGN_CITY, "City", "city", "city-mark", 1.1f, 1.14f},
    {WG_SIGN_TOWN, "Town", "town", "town-mark", 0.9f, 1.05f},
    {WG_SIGN_HAMLET, "Village", "village", "village-mark", 0.7f, 1},
    {WG_SIGN_BOSS, "Lair", "lair", "lair-mark", 1.05f, 1.05f},
    {WG_SIGN_LAIR, "Ruin", "ruin", "ruin-mark", 0.8f, 1}};

static const wg_town_rank *rank_of(wg_sign sign)
{
    const wg_town_rank *rank = wg_town_ranks;
    while (rank->sign != sign)
        rank++;
    return rank;
}

/* Sets the sizes of type, and gives the usual radius of a sign. */
static float choose_scale(wg_political_drawing *drawing)
{
    const wg_map_layout *map = drawing->map;
    float enlarged = WG_MAX(map->scene->view.sign_scale, 1);
    float radius = WG_MIN(0.1f * map->spacing, 15 * wg_map_sign_zoom(map));
    drawing->true_type = WG_CLAMP(0.125f * map->spacing, 9 * map->zoom, 16 * map->zoom);
    drawing->type = WG_MAX(drawing->true_type, LEAST_TYPE * enlarged);
    drawing->thinned = map->spacing < THINNED_ROOM * LEAST_TYPE;
    drawing->pictorial = radius > 0.72f * PICTORIAL;
    return WG_MAX(radius, drawing->pictorial ? 1.15f * PICTORIAL : LEAST_RADIUS);
}

static wg_colour tint_of(const wg_political_drawing *drawing, size_t node)
{
    const uint32_t *realm = wg_cells(drawing->map->network.nodes, "realm", WG_U32);
    uint32_t owner = wg_owner_of(drawing, realm[node]);
    return owner < WG_FIRST_OWNER ? drawing->chart.paper : drawing->tints[owner - WG_FIRST_OWNER];
}

/* A lair's places are ruins only once history has emptied them. */
static void choose_signs(wg_political_drawing *drawing, const wg_column *people)
{
    wg_map_layout *map = drawing->map;
    const uint32_t *realm = wg_cells(map->network.nodes, "realm", WG_U32);
    static const wg_sign by_class[] = {WG_SIGN_CITY, WG_SIGN_TOWN, WG_SIGN_HAMLET};
    for (size_t index = 0; index < map->network.node_count; index++) {
        uint32_t node = drawing->by_size[index];
        wg_sign *sign = &map->places[node].sign;
        if ((*sign != WG_SIGN_LAIR && *sign != WG_SIGN_BOSS) || realm[node] ||
            (people && wg_cell_number(people, node) > 0))
            *sign = by_class[wg_town_class_of(index, map->network.node_count)];
    }
    for (size_t row = 0; row < drawing->realms.count; row++) {
        uint32_t node = wg_id_row(&map->network.index, drawing->realms.capital[row]);
        if (node != WG_NONE)
            map->places[node].sign = WG_SIGN_START;
    }
}

/* Capitals come first. */
static bool thin_out(wg_political_drawing *drawing)
{
    wg_map_layout *map = drawing->map;
    float half = THINNED_ROOM * drawing->type / 2;
    wg_occupancy near;
    if (!wg_occupancy_open(drawing->context, drawing->chart.width, drawing->chart.height, half / 4,
                           &near))
        return false;
    for (int capitals = 1; capitals >= 0; capitals--)
        for (size_t index = 0;
             index < map->network.node_count && wg_keep_going(drawing->context, index); index++) {
            wg_map_place *place = &map->places[drawing->by_size[index]];
            if (place->radius == 0 || (place->sign == WG_SIGN_START) != capitals)
                continue;
            if (wg_occupancy_is_free(&near, wg_rectangle_around(place->at, 0, 0), WG_BY_SIGN))
                wg_occupancy_take(&near, wg_rectangle_around(place->at, 2 * half, 1.5f * half),
                                  WG_BY_SIGN);
            else
                place->radius = 0;
        }
    return !wg_failed(drawing->context);
}

static wg_rectangle box_of(const wg_map_layout *map, const wg_map_place *place)
{
    return wg_emblem_box(map->emblem[place->sign], place->at, place->radius);
}

/* On a thinned map that has names, a sign takes its room only with its name. */
bool wg_size_towns(wg_political_drawing *drawing)
{
    wg_map_layout *map = drawing->map;
    const wg_column *people = wg_column_find(map->network.nodes, "people");
    float radius = choose_scale(drawing);
    map->emblems.count = 0;
    if (!wg_emblems_add(drawing->context, &drawing->scene->palette, "political", &map->emblems) ||
        !(drawing->by_size = wg_nodes_by_people(drawing->context, map->network.nodes)))
        return false;
    choose_signs(drawing, people);
    if (drawing->thinned && !thin_out(drawing))
        return false;
    for (const wg_town_rank *rank = wg_town_ranks; rank < wg_town_ranks + WG_TOWN_RANKS; rank++) {
        map->emblem[rank->sign] =
            wg_emblem_find(&map->emblems, drawing->pictorial ? rank->drawing : rank->mark);
        map->has_sign[rank->sign] = false;
    }
    map->unit = WG_MIN(map->unit, (drawing->pictorial ? 5.0f : 4.0f) * drawing->chart.unit);
    /* Among close places a name must be free to cross a road. */
    for (size_t cell = 0; cell < (size_t)map->occupancy.columns * (size_t)map->occupancy.rows;
         cell++)
        map->occupancy.taken[cell] &= drawing->pictorial ? WG_BY_ROAD : 0;
    for (size_t node = 0; node < map->network.node_count && wg_keep_going(drawing->context, node);
         node++) {
        wg_map_place *place = &map->places[node];
        if (place->radius == 0)
            continue;
        place->radius = radius * rank_of(place->sign)->radius;
        map->has_sign[place->sign] = true;
        if (!drawing->thinned || drawing->scene->params.no_labels)
            wg_occupancy_take(&map->occupancy, box_of(map, place), WG_BY_SIGN);
    }
    return !wg_failed(drawing->context);
}

static bool name_town(wg_political_drawing *drawing, uint32_t node, const char *name)
{
    wg_map_layout *map = drawing->map;
    const wg_map_place *place = &map->places[node];
    bool ruin = place->sign == WG_SIGN_LAIR || place->sign == WG_SIGN_BOSS;
    wg_lettering style = {
        drawing->type * (drawing->thinned ? 1 : rank_of(place->sign)->type),
        ruin ? wg_political_colour(drawing, "political.ruin") : drawing->chart.ink,
        wg_political_colour(drawing, "political.halo"),
        .align = WG_CENTRE,
        .bold = place->sign == WG_SIGN_START || (place->sign == WG_SIGN_CITY && !drawing->thinned),
        .italic = ruin};
    for (int step = 0; step < 2 * GAPS; step++) {
        if (step == GAPS)
            style.size = WG_MAX(0.82f * style.size, LEAST_TYPE);
        if (wg_map_set_name(drawing->context, map, drawing->canvas, node,
                            0.45f * (float)(step % GAPS) * place->radius, name, &style))
            return true;
    }
    return false;
}

void wg_name_towns(wg_political_drawing *drawing, unsigned signs)
{
    wg_map_layout *map = drawing->map;
    const wg_str *names = wg_cells(map->network.nodes, "name", WG_STR);
    for (size_t index = 0;
         index < map->network.node_count && wg_keep_going(drawing->context, index); index++) {
        uint32_t node = drawing->by_size[index];
        wg_map_place *place = &map->places[node];
        if (!(signs >> place->sign & 1) || place->radius == 0 ||
            !wg_view_meets(&drawing->scene->view, wg_rectangle_around(place->at, 0, 0)))
            continue;
        const char *name = names ? wg_text(drawing->scene->world, names[node]) : "";
        bool fits = (!drawing->thinned ||
                     wg_occupancy_is_free(&map->occupancy, box_of(map, place), WG_BY_SIGN)) &&
                    (!*name || name_town(drawing, node, name));
        if (fits)
            wg_occupancy_take(&map->occupancy, box_of(map, place), WG_BY_SIGN);
        else if (drawing->thinned)
            place->radius = 0;
    }
}

static void add_to_guide(const wg_political_drawing *drawing)
{
    const wg_map_layout *map = drawing->map;
    for (size_t node = 0; node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        if (place->radius > 0)
            wg_guide_spot(drawing->scene, "node", node, "sign", box_of(map, place));
    }
    for (size_t index = 0; index < map->labels.count; index++)
        wg_guide_spot(drawing->scene, "node", map->labels.items[index].node, "name",
                      map->labels.items[index].box);
}

void wg_draw_towns(const wg_political_drawing *drawing)
{
    const wg_map_layout *map = drawing->map;
    if (drawing->scene->guide)
        add_to_guide(drawing);
    wg_group_open(drawing->canvas, "places");
    for (size_t index = map->network.node_count;
         index-- > 0 && wg_keep_going(drawing->context, index);) {
        const wg_map_place *place = &map->places[drawing->by_size[index]];
        if (place->radius > 0 &&
            wg_view_meets(&drawing->scene->view,
                          wg_rectangle_around(place->at, 2 * place->radius, 2 * place->radius)))
            wg_emblem_draw(drawing->canvas, map->emblem[place->sign], place->at, place->radius,
                           tint_of(drawing, drawing->by_size[index]));
    }
    wg_group_close(drawing->canvas);
    wg_group_open(drawing->canvas, "names");
    for (size_t index = 0; index < map->labels.count; index++) {
        const wg_map_label *label = &map->labels.items[index];
        wg_draw_text(drawing->canvas, label->at, label->text, &label->lettering);
    }
    wg_group_close(drawing->canvas);
}
