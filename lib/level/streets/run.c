/* How large a town is, and the order of the passes that build it. */
#include "level/border.h"
#include "level/streets/town.h"

enum { LEAST_WITH_CORE = 70 }; /* people */
enum { EXIT_MARGIN = 8 };      /* tiles along the border that are left for the exits */
enum { LEAST_SIDE = 32 };      /* tiles; less holds a house on some seeds only */
enum { SIDES_TO_MARGIN = 8 };  /* a small level has less */
#define STREET_SHARE 1.06      /* of the town's ground, against that of its houses and yards */
#define YARD_DEPTH 3.5         /* tiles */
#define BACK_DEPTH 2.0         /* tiles behind a house that has no yard */

int wg_draw_people(wg_range range, uint64_t seed)
{
    double ratio = wg_pow((double)range.high / range.low, wg_unit_from_bits(wg_mix(seed)));
    return WG_CLAMP((int)(range.low * ratio + 0.5), range.low, range.high);
}

static float core_of(int people)
{
    return people < LEAST_WITH_CORE ? 0 : (float)fmin(0.48 + 0.16 * wg_log(people / 50.0), 0.98);
}

/* Tiles of street that a house takes up, with the gap or the wall between it and the next. */
static double frontage_of(const wg_piece *piece)
{
    const double gap = 1.4, shared_wall = 0.6;
    const wg_lot *lot = piece->lot;
    if (piece->shape.cells)
        return piece->shape.width + 1;
    return (lot->front.low + lot->front.high) / 2.0 +
           (wg_shares_walls(piece, false) ? -shared_wall : gap);
}

/* Of a house and the ground behind it. */
static double depth_of(const wg_piece *piece)
{
    const wg_lot *lot = piece->lot;
    if (piece->shape.cells)
        return piece->shape.height + YARD_DEPTH;
    return (lot->deep.low + lot->deep.high) / 2.0 + (lot->yard.name ? YARD_DEPTH : BACK_DEPTH);
}

/* How much of the town such houses will be, against other kinds. */
static double prevalence(const wg_town *town, const wg_piece *piece)
{
    const double choosy = 0.1; /* for one that likes some place */
    if (!wg_goes_by_weight(town->build->kit, piece) ||
        !wg_kind_suits(town->build, piece, town->people))
        return 0;
    wg_need need = piece->lot->need;
    return piece->weight * (need == WG_NEAR_ANYTHING || need == WG_NEAR_CORE ? 1 : choosy);
}

/* The plot of the usual house. So that one more kind moves no street, only those have a say that
 * the kit calls usual; or if it calls none so, those that are not rare. */
static wg_pair usual_plot(const wg_town *town)
{
    const double rare = 0.3; /* against the commonest */
    const wg_kit *kit = town->build->kit;
    double most = 0, total = 0, front = 0, deep = 0;
    bool is_told = false;
    for (size_t i = 0; i < kit->pieces.count; i++) {
        double weight = prevalence(town, &kit->pieces.items[i]);
        most = fmax(most, weight);
        is_told |= weight > 0 && kit->pieces.items[i].lot->is_usual;
    }
    if (most <= 0)
        return (wg_pair){WG_LEAST_HOUSE, WG_LEAST_HOUSE + YARD_DEPTH};
    for (size_t i = 0; i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        double weight = prevalence(town, piece);
        if (is_told ? !piece->lot->is_usual : weight < rare * most)
            continue;
        total += weight;
        front += weight * frontage_of(piece);
        deep += weight * depth_of(piece);
    }
    return (wg_pair){front / total, deep / total};
}

/* The depth of a plot, and the ground that the town covers. */
static void gauge(wg_town *town)
{
    wg_pair plot = usual_plot(town);
    town->plot_depth = plot.y;
    town->core = core_of(town->people);
    town->wanted = (uint32_t)(town->people / WG_PEOPLE_TO_BUILDING);
    double looseness = 1 + 0.25 * (1 - (double)town->core * town->core);
    /* A large town loses less to its wall and squares, and has more of its people in suburbs. */
    double economy =
        1 - (town->form == WG_PLANTED ? 0.075 : 0.055) * fmax(wg_log(town->people / 900.0), 0);
    town->area = (town->wanted + 3) * plot.x * plot.y * STREET_SHARE * looseness * economy;
    town->radius = sqrt(town->area / WG_PI);
}

static wg_size size_for(const wg_town *town)
{
    double stretch = town->form == WG_STRUNG ? 1.25 : 1.05,
           country = (town->build->params->growth.size.given ? 10 : 15) + town->radius * 0.17;
    double along = 2 * (town->radius * 1.1 * stretch + country) + town->radius * 0.2;
    double across = 2 * (town->radius * 1.1 / stretch + country);
    bool upright = town->build->sea_side == 0 || town->build->sea_side == 2;
    if (town->build->sea_side != WG_NO_SIDE)
        along += town->radius * 0.1, across += 10 - town->radius * 0.15;
    return upright ? (wg_size){(int)fmax(across, along * 0.85), (int)along}
                   : (wg_size){(int)along, (int)across};
}

/* The most people whose town would have no more tiles than the level. */
static int people_for(wg_town town, wg_size size)
{
    int low = WG_LEAST_PEOPLE, high = WG_MOST_PEOPLE;
    while (low < high) {
        town.people = (low + high + 1) / 2;
        gauge(&town);
        wg_size needed = size_for(&town);
        if ((int64_t)needed.width * needed.height <= (int64_t)size.width * size.height)
            low = town.people;
        else
            high = town.people - 1;
    }
    return low;
}

static wg_town_facts gather_facts(const wg_tiles_params *params)
{
    wg_town_facts facts = params->brief ? params->brief->town : (wg_town_facts){0};
    facts.people = params->town.people.given ? params->town.people : facts.people;
    facts.walled = params->town.walled.given ? params->town.walled : facts.walled;
    facts.has_river = params->town.has_river.given ? params->town.has_river : facts.has_river;
    facts.form = params->town.form.given ? params->town.form : facts.form;
    return facts;
}

static wg_street_form draw_form(const wg_town *town)
{
    enum { LARGEST_STRUNG = 2500, LEAST_PLANTED = 100 }; /* people */
    wg_race draw = {wg_seed_name(town->build->seed, "form"), INFINITY};
    wg_street_form drawn = WG_GROWN;
    for (int form = 0; form < WG_STREET_FORMS; form++) {
        bool unlikely = (form == WG_STRUNG && town->people > LARGEST_STRUNG) ||
                        (form == WG_PLANTED && town->people < LEAST_PLANTED);
        if (wg_takes_lead(&draw, wg_mix((uint64_t)form + 1),
                          town->kit->forms[form] * (unlikely ? 0.01 : 1)))
            drawn = (wg_street_form)form;
    }
    return drawn;
}

static void choose_sea(wg_build *blank)
{
    const wg_tiles_params *params = blank->params;
    wg_random random = wg_random_from(wg_seed_name(blank->seed, "harbour"));
    bool by_chance = wg_random_chance(&random, blank->kit->town->harbour) && !params->brief;
    blank->sea_side = params->brief ? params->brief->sea_side : WG_NO_SIDE;
    if (blank->sea_side == WG_NO_SIDE && (params->sea.given ? params->sea.value > 0 : by_chance))
        blank->sea_side = wg_random_between(&random, 0, 3);
}

static bool measure(wg_build *blank)
{
    const wg_tiles_params *params = blank->params;
    wg_town *town = blank->measured = WG_NEW(blank->context, wg_town, 1);
    if (!town)
        return false;
    *town = (wg_town){blank, blank->context, blank->kit->town, gather_facts(params)};
    choose_sea(blank);
    town->people = WG_OR(town->facts.people,
                         wg_draw_people(town->kit->people, wg_seed_name(blank->seed, "people")));
    town->form = (wg_street_form)WG_OR(town->facts.form, (int)draw_form(town));
    if (params->growth.size.given) {
        wg_size size = params->growth.size.value;
        int room = people_for(*town, size);
        if (params->town.people.given && town->people > 2 * room)
            return wg_fail_unmet(
                blank->context,
                "%dx%d tiles hold a town of about %d people, not %d; raise --size, "
                "or leave it out",
                size.width, size.height, room, town->people);
        if (!params->town.people.given)
            town->people = town->facts.people.given ? WG_MIN(town->people, room) : room;
    }
    gauge(town);
    blank->growth.size = WG_OR(params->growth.size, size_for(town));
    blank->growth.spacing = 0;
    return true;
}

static bool open_town(wg_town *town)
{
    wg_build *build = town->build;
    size_t cells = wg_cell_count(build->world);
    town->width = build->width, town->height = build->height;
    town->span =
        wg_rect_round(wg_whole_level(build),
                      -WG_MIN(EXIT_MARGIN, WG_MIN(town->width, town->height) / SIDES_TO_MARGIN));
    if (build->params->brief)
        town->span =
            wg_rect_round(wg_whole_level(build), -WG_MAX(town->span.left, WG_APRON_DEPTH + 3));
    if (WG_MIN(town->width, town->height) < LEAST_SIDE ||
        WG_MIN(town->span.width, town->span.height) < 2 * WG_LEAST_HOUSE)
        return wg_fail_unmet(town->context, "%dx%d tiles have no room for a town; raise --size",
                             town->width, town->height);
    town->use = WG_NEW(town->context, uint8_t, cells);
    town->within = WG_NEW(town->context, uint8_t, cells);
    town->building = wg_layer_new(town->context, build->world, "building", WG_U32);
    town->street = wg_layer_new(town->context, build->world, "street", WG_U32);
    if (wg_failed(town->context))
        return false;
    memset(build->tile, build->kit->background, cells);
    memset(build->boxes, WG_BOX_OPEN, (size_t)build->box_columns * (size_t)build->box_rows);
    for (int i = 0; i < wg_border_length(town->width, town->height); i++)
        town->use[wg_border_cell(town->width, town->height, i)] = WG_USE_BORDER;
    return wg_record_legend(build) && wg_learn_tiles(build) && wg_list_kinds(town);
}

static bool lay_streets(wg_town *town)
{
    return wg_choose_site(town) && wg_plan_roads(town) && wg_draw_outline(town) &&
           (!town->walled || wg_raise_rampart(town)) && wg_lay_main_roads(town) &&
           wg_lay_waterfront(town) && wg_place_landmarks(town) && wg_lay_rings(town) &&
           wg_grow_side_streets(town) && wg_join_streets(town) && wg_open_towers(town) &&
           wg_check_room(town);
}

static bool lay_plots(wg_town *town)
{
    if (!wg_place_outliers(town) || !wg_place_trades(town) || !wg_fill_plots(town) ||
        !wg_trim_streets(town) || !wg_fill_in(town))
        return false;
    if (!town->buildings)
        return wg_fail_unlucky(town->build, "%dx%d tiles have no room for a town; raise --size",
                               town->width, town->height);
    wg_lay_yards(town);
    return wg_finish_houses(town) && wg_check_density(town) && wg_lay_fields(town);
}

static bool build_town(wg_town *town)
{
    wg_build *build = town->build;
    return open_town(town) && lay_streets(town) && lay_plots(town) && wg_lay_exit_roads(town) &&
           wg_cover_ground(build) && wg_close_edge(build) && wg_learn_tiles(build) &&
           wg_settle_town(town) && wg_dress(build) && wg_ground_bridges(build) &&
           wg_place_marks(build) && wg_pace_marks(build) && wg_bind_marks(build) &&
           wg_record_level(build) && wg_record_town(town);
}

/* A site whose middle stayed too open is kept for a few more attempts, with other plots. Its houses
 * decide that, and a change to them should leave the streets alone. */
static bool lay(wg_build *build)
{
    enum { MOST_REPLOTS = 4 };
    wg_town *lasting = build->measured, town = *lasting;
    town.build = build;
    if (town.replots)
        build->seed = town.site_seed, build->packing = town.is_packed_site;
    bool built = build_town(&town);
    lasting->replots = town.is_too_open && town.replots < MOST_REPLOTS ? town.replots + 1 : 0;
    lasting->site_seed = build->seed, lasting->is_packed_site = build->packing;
    return built;
}

const wg_method wg_street_method = {measure, lay};
