/* Says what covers each building. Roofs change no tile: they are for pictures and for games. */
#include "level/streets/town.h"

enum { LEAST_FOR_WING = 8, FRONT_RANGE = 5 }; /* tiles deep */

/* Each town has its favourites among the materials, and each quarter of it leans its own way. */
static const char *draw_material(wg_town *town, const wg_house *house, const wg_roof_kind *kind)
{
    enum { QUARTER = 28 /* tiles */ };
    wg_race draw = {wg_seed_item(house->seed, 1), INFINITY};
    uint64_t quarter = (uint64_t)(house->door.y / QUARTER * WG_MAX_GRID + house->door.x / QUARTER);
    const char *drawn = kind->materials;
    for (const char *name = kind->materials; *name; name += *name == ',') {
        uint64_t identity = wg_digest_of(name, strcspn(name, ","));
        double liked = wg_unit_from_bits(wg_seed_item(town->build->seed, identity));
        double here = wg_unit_from_bits(wg_seed_item(town->build->seed + quarter + 1, identity));
        double weight = (0.02 + liked * liked * liked * liked) * (0.4 + here) *
                        (name == kind->materials ? 3 : 1);
        if (wg_takes_lead(&draw, identity, weight))
            drawn = name;
        name += strcspn(name, ",");
    }
    return drawn;
}

static bool add_roof(wg_town *town, wg_roof roof, const wg_plot *plot, wg_rect part, bool runs_back)
{
    roof.rect =
        wg_rect_between(wg_plot_tile(plot, part.left, part.top),
                        wg_plot_tile(plot, part.left + part.width - 1, part.top + part.height - 1));
    roof.runs_down = runs_back == (plot->facing % 2 == 1);
    return WG_PUSH(town->context, town->roofs, roof);
}

/* Houses are taller towards the market. */
static wg_roof draw_roof(wg_town *town, const wg_house *house, const wg_roof_kind *kind,
                         wg_random *random)
{
    double tall = house->loose ? 0 : 1 - 0.75 * fmin(wg_outness(town, house->plot.origin), 1);
    int more = kind->storeys.high - kind->storeys.low;
    double share = 0.55 * tall + 0.55 * wg_random_unit(random);
    return (wg_roof){house->id, .form = kind->form, .has_chimney = kind->has_chimney,
                     .material = draw_material(town, house, kind),
                     .storeys = kind->storeys.low + WG_MIN((int)(share * (more + 1)), more)};
}

static bool roof_drawing(wg_town *town, const wg_house *house, wg_random *random)
{
    const wg_lot *lot = house->piece->lot;
    const wg_plot *plot = &house->plot;
    uint32_t zone = (uint32_t)(house - town->houses.items) + 1;
    for (size_t i = 0; i < lot->roofs.count; i++) {
        const wg_roof_kind *kind = &lot->roofs.items[i];
        wg_size size = kind->size.width ? kind->size : (wg_size){plot->width, plot->depth};
        wg_pair at = kind->size.width ? kind->at : (wg_pair){0, 0};
        wg_rect part = {plot->width - (int)at.x - size.width, plot->depth - (int)at.y - size.height,
                        size.width, size.height};
        if (kind->form == WG_ROOF_NONE)
            continue;
        if (!add_roof(town, draw_roof(town, house, kind, random), plot, part,
                      size.height >= size.width))
            return false;
        wg_rect rect = town->roofs.items[town->roofs.count - 1].rect;
        WG_EACH_TILE (rect, x, y)
            if (town->build->zone[wg_cell(town->build, x, y)] == zone)
                town->building[wg_cell(town->build, x, y)] = house->id;
    }
    return true;
}

bool wg_roof_house(wg_town *town, const wg_house *house, const wg_rect *rooms, size_t count)
{
    const wg_lot *lot = house->piece->lot;
    const wg_plot *plot = &house->plot;
    wg_random random = wg_random_from(wg_seed_item(house->seed, 2));
    if (house->piece->shape.cells || !lot->roofs.count)
        return roof_drawing(town, house, &random);
    /* The towers of one wall are alike. */
    wg_house like = *house;
    if (lot->part == WG_AS_TOWER) {
        like = (wg_house){.seed = town->build->seed, .id = house->id, .loose = true};
        random = wg_random_from(like.seed);
    }
    const wg_roof_kind *kind =
        &lot->roofs.items[wg_random_below(&random, (uint32_t)lot->roofs.count)];
    wg_roof roof = draw_roof(town, &like, kind, &random);
    wg_rect whole = {0, 0, plot->width, plot->depth};
    if (kind->form == WG_ROOF_NONE)
        return true;
    for (size_t i = 0; i < count; i++)
        if (!add_roof(town, roof, plot, rooms[i], rooms[i].height > rooms[i].width))
            return false;
    if (count)
        return true;
    if (kind->form > WG_ROOF_FLAT || plot->depth < LEAST_FOR_WING || house->loose ||
        !wg_random_chance(&random, 40))
        return add_roof(town, roof, plot, whole, plot->depth >= plot->width);
    /* A range along the street, and a lower wing behind it. */
    int range = WG_MAX(FRONT_RANGE, plot->depth / 2);
    wg_roof wing = roof;
    wing.has_chimney = false;
    wing.storeys = WG_MAX(roof.storeys - 1, 1);
    return add_roof(town, wing, plot, (wg_rect){0, range / 2, plot->width, plot->depth - range / 2},
                    true) &&
           add_roof(town, roof, plot, (wg_rect){0, 0, plot->width, range}, false);
}
