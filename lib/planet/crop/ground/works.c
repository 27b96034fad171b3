/* Places and roads stay where they are, and the ground gives way to them: the country round them is
 * gentle, and the shore is drawn to each port. */
#include "planet/crop/ground/tract.h"

#define PLACE_REACH 6000.0f
#define PLACE_ROOM 380.0  /* from its middle to a river's bank */
#define FURTHEST_RIVER 10 /* of the planet's cells beyond the margin, where a bend may begin */
#define ROAD_REACH 3600.0f
#define ROAD_PIECE 1500.0    /* short enough not to sag below the planet's curve */
#define SHORE_REACH 0.9      /* of the planet's cells */
#define FURTHEST_SHORE 0.97f /* of the field; a port further from the sea is left inland */
#define SHORE_TILT 12.0      /* which is one and a half times the field's own */
#define QUAY 4.0             /* metres from a port to the water, besides a quarter of a sample */

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the length */
static bool add_road(wg_context *context, wg_tract *tract, wg_vec3 from, wg_vec3 to, double margin)
{
    const wg_landscape *landscape = tract->landscape;
    float reach = WG_MIN(ROAD_REACH, (float)landscape->spacing);
    double length = wg_metres_apart(from, to);
    if (!wg_area_near(&tract->area, from, length + reach + margin))
        return true;
    if (length <= WG_MIN(ROAD_PIECE, landscape->radius / 100))
        return WG_PUSH(context, tract->features,
                       (wg_feature){WG_ROAD, wg_chord_between(from, to, landscape->radius), reach});
    wg_vec3 middle = wg_vec3_scale(wg_vec3_unit(wg_vec3_add(from, to)), landscape->radius);
    return add_road(context, tract, from, middle, margin) &&
           add_road(context, tract, middle, to, margin);
}

/* No place's shore is moved at another place. */
static float shore_reach(const wg_landscape *landscape, const wg_works *place)
{
    double reach = SHORE_REACH * landscape->spacing;
    for (size_t i = 0; i < landscape->works.count && !landscape->works.items[i].road; i++) {
        const wg_works *other = &landscape->works.items[i];
        double apart = wg_metres_apart(other->from, place->from);
        if (other != place && apart < reach && (apart > 0 || other < place))
            reach = apart;
    }
    return (float)reach;
}

/* How far the shore's field must move for a port to be just ashore, or another place well ashore.
 */
static bool shore_shift(wg_context *context, wg_tract *tract, const wg_grain *grain,
                        const wg_works *place, wg_ground_block *block, float *shift)
{
    const float well_ashore = 0.12f;
    const wg_landscape *landscape = tract->landscape;
    wg_tract bare = *tract;
    bare.features.count = 0;
    block->count = 0;
    wg_block_add(tract, place->from, wg_face_place_of(place->from), block);
    if (!wg_block_uplands(context, &bare, grain, block, NULL))
        return false;
    float ashore = (float)(2 * (QUAY + grain->cell / 4) / landscape->spacing);
    bool coastal = fabsf(block->field[WG_COUNTRY_SHORE][0]) < FURTHEST_SHORE;
    *shift = place->port && coastal ? WG_MIN(ashore, well_ashore) - block->shore[0]
                                    : WG_MAX(well_ashore - block->shore[0], 0.0f);
    return true;
}

/* Gives a port's shore a tilt, so that noise cannot leave it level, with the water far off. */
static void face_inland(wg_tract *tract, wg_vec3 port, wg_feature *shore)
{
    const wg_landscape *landscape = tract->landscape;
    wg_vec3 axes[2], inland = {0};
    wg_vec3_east_north(wg_vec3_unit(port), &axes[0], &axes[1]);
    for (int way = 0; way < 4; way++) {
        wg_vec3 step = wg_vec3_scale(axes[way / 2], landscape->spacing * (way % 2 ? 0.25 : -0.25));
        wg_countryside there =
            wg_country_at(&tract->survey, wg_face_place_of(wg_vec3_add(port, step)));
        inland = wg_vec3_add(inland, wg_vec3_scale(step, there.field[WG_COUNTRY_SHORE]));
    }
    shore->line = wg_chord_between(port, wg_vec3_add(port, inland), landscape->radius);
    shore->line.length = 0;
    shore->tilt =
        (float)(SHORE_TILT * wg_vec3_length(inland) / (landscape->spacing * landscape->spacing));
}

static bool add_place(wg_context *context, wg_tract *tract, const wg_works *place,
                      wg_ground_block *block)
{
    const wg_landscape *landscape = tract->landscape;
    wg_chord at = wg_chord_between(place->from, place->from, landscape->radius);
    wg_feature shore = {WG_PORT_SHORE, at, shore_reach(landscape, place)};
    if (place->port)
        face_inland(tract, place->from, &shore);
    return shore_shift(context, tract, &tract->grain, place, block, &shore.amount) &&
           shore_shift(context, tract, &tract->net_grain, place, block, &shore.rough) &&
           (shore.reach == 0 || WG_PUSH(context, tract->features, shore)) &&
           WG_PUSH(context, tract->features,
                   (wg_feature){WG_PLACE, at, WG_MIN(PLACE_REACH, (float)landscape->spacing)});
}

wg_vec3 wg_shun_places(const wg_tract *tract, wg_vec3 point, float flow, double most)
{
    for (size_t i = 0; i < tract->places.count; i++) {
        double room =
            WG_MIN(PLACE_ROOM + 2 * wg_channel_half_width(flow), tract->landscape->spacing / 4);
        wg_vec3 away = wg_vec3_sub(point, tract->places.items[i]);
        if (wg_vec3_dot(away, away) >= room * room)
            continue;
        double push = fmin(room - wg_vec3_length(away), most);
        return wg_on_surface(tract->landscape,
                             wg_vec3_add(point, wg_vec3_scale(wg_vec3_unit(away), push)));
    }
    return point;
}

bool wg_add_works(wg_context *context, wg_tract *tract, double margin)
{
    const wg_landscape *landscape = tract->landscape;
    if (landscape->works.count == 0 || tract->grain.octaves + tract->levels == 0)
        return true;
    double rivers = wg_net_margin(tract, false) + FURTHEST_RIVER * landscape->spacing;
    wg_ground_block *block = WG_NEW(context, wg_ground_block, 1);
    for (size_t i = 0; block && i < landscape->works.count; i++) {
        const wg_works *works = &landscape->works.items[i];
        if (!works->road && wg_area_near(&tract->area, works->from, rivers) &&
            !WG_PUSH(context, tract->places, works->from))
            return false;
        if (works->road ? !add_road(context, tract, works->from, works->to, margin)
                        : wg_area_near(&tract->area, works->from, margin + landscape->spacing) &&
                              !add_place(context, tract, works, block))
            return false;
    }
    wg_release(context, block);
    return block != NULL;
}
