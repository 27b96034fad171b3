#include "draw/network/layout.h"

#include "base/sort.h"
#include "world/journey.h"
#include "world/overworld.h"

#include <float.h>

/* Pixels, at a zoom of 1. */
#define LARGEST_UNIT 15.0f
#define LEAST_LANDMARK 7.0f /* the start, bosses, keys and locks shrink no further, if few */
#define ROOM_CELL 2.0f

#define UNIT_SHARE 0.15f   /* of the spacing */
#define CROWDED_SHARE 0.3f /* of a place's shortest link, at most */
#define FARTHEST 2e6f      /* pixels off the picture */

enum { SAMPLED_LINKS = 4096, FEW_LANDMARKS = 256 };

static const char *const sign_names[WG_SIGNS] = {"place", "port",   "start", "lair",
                                                 "boss",  "gate",   "lock",  "key",
                                                 "camp",  "hamlet", "town",  "city"};
static const char *const style_names[WG_LINK_STYLES] = {"lane", "road", "trail", "highway"};

static wg_colour network_colour(wg_context *context, const wg_scene *scene, const char *name,
                                const char *suffix)
{
    const char *full = wg_format_text(context, "network.%s%s", name, suffix);
    return full ? wg_palette_colour(&scene->palette, full) : WG_CLEAR;
}

static bool choose_looks(wg_context *context, wg_map_layout *map)
{
    const wg_scene *scene = map->scene;
    if (!wg_emblems_add(context, &scene->palette, "overworld", &map->emblems))
        return false;
    map->ink = network_colour(context, scene, "ink", "");
    map->paper = network_colour(context, scene, "paper", "");
    map->lock_colours = wg_palette_ramp(&scene->palette, "network.lock");
    for (int sign = 0; sign < WG_SIGNS; sign++) {
        map->emblem[sign] = wg_emblem_find(&map->emblems, sign_names[sign]);
        map->sign_colour[sign] = network_colour(
            context, scene, sign_names[sign >= WG_SIGN_CAMP ? WG_SIGN_PLACE : sign], "");
    }
    for (int style = 0; style < WG_LINK_STYLES; style++) {
        map->link_colour[style] = network_colour(context, scene, style_names[style], "");
        map->link_edge[style] = network_colour(context, scene, style_names[style], "-edge");
    }
    return !wg_failed(context);
}

uint32_t wg_map_env_index(wg_context *context, wg_map_layout *map, wg_str name)
{
    if (!map->env_of_text[name]) {
        if (!WG_PUSH(context, map->envs, (wg_map_env){.name = wg_text(map->scene->world, name)}))
            return WG_NONE;
        map->env_of_text[name] = (uint32_t)map->envs.count;
    }
    return map->env_of_text[name] - 1;
}

static bool project(const wg_view *view, wg_pair position, wg_point *pixel)
{
    return wg_view_point(view, position.x, position.y, pixel) && fabsf(pixel->x) < FARTHEST &&
           fabsf(pixel->y) < FARTHEST;
}

static bool locate_places(wg_context *context, wg_map_layout *map)
{
    const wg_network *network = &map->network;
    const wg_world *world = map->scene->world;
    const wg_str *role = wg_cells(network->nodes, "role", WG_STR);
    const uint8_t *port = wg_cells(network->nodes, "port", WG_U8);
    wg_str start = wg_find_text(world, WG_ROLE_START), lair = wg_find_text(world, WG_ROLE_LAIR);
    wg_str boss = wg_find_text(world, WG_ROLE_BOSS);
    for (size_t node = 0; node < network->node_count; node++) {
        wg_map_place *place = &map->places[node];
        uint32_t index = wg_map_env_index(context, map, network->env[node]);
        if (index == WG_NONE)
            return false;
        place->sign = port && port[node] ? WG_SIGN_PORT : WG_SIGN_PLACE;
        if (role && role[node] == start)
            place->sign = WG_SIGN_START;
        else if (role && (role[node] == lair || role[node] == boss))
            place->sign = role[node] == boss ? WG_SIGN_BOSS : WG_SIGN_LAIR;
        if (!project(&map->scene->view, wg_map_position(network, node), &place->at))
            continue;
        place->radius = FLT_MAX;
        wg_map_env *env = &map->envs.items[index];
        env->nodes++;
        env->x += (place->at.x - env->x) / (double)env->nodes;
        env->y += (place->at.y - env->y) / (double)env->nodes;
    }
    return true;
}

float wg_map_link_length(const wg_map_layout *map, size_t link)
{
    const wg_map_place *a = &map->places[map->network.a[link]];
    const wg_map_place *b = &map->places[map->network.b[link]];
    float across = a->at.x - b->at.x, down = a->at.y - b->at.y;
    return a->radius > 0 && b->radius > 0 ? sqrtf(across * across + down * down) : 0;
}

/* Those that share the picture: in a close-up, only a few of the planet's. */
static size_t count_places(const wg_map_layout *map)
{
    const wg_view *view = &map->scene->view;
    if (!map->scene->params.span.given)
        return map->network.node_count;
    size_t count = 0;
    for (size_t node = 0; node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        count += place->radius > 0 && place->at.x >= 0 && place->at.x < (float)view->width &&
                 place->at.y >= 0 && place->at.y < (float)view->height;
    }
    return count;
}

static bool measure_spacing(wg_context *context, wg_map_layout *map)
{
    const wg_view *view = &map->scene->view;
    size_t links = map->network.link_count, stride = links / SAMPLED_LINKS + 1, count = 0;
    uint64_t keys[SAMPLED_LINKS];
    uint32_t sampled[SAMPLED_LINKS];
    for (size_t link = 0; link < links; link += stride) {
        sampled[count] = (uint32_t)link;
        keys[count] = wg_float_key(wg_map_link_length(map, link));
        count += wg_map_link_length(map, link) > 0;
    }
    if (!wg_sort(context, keys, sampled, count))
        return false;
    float area = map->scene->params.span.given
                     ? (float)view->width * (float)view->height
                     : (float)view->whole.width * (float)view->whole.height;
    float even = sqrtf(area / (float)(count_places(map) + 1));
    map->spacing = count ? WG_MIN(wg_map_link_length(map, sampled[count / 2]), even) : 0.6f * even;
    map->unit = WG_MIN(UNIT_SHARE * map->spacing, LARGEST_UNIT * wg_map_sign_zoom(map));
    return true;
}

static float landmark_radius(const wg_map_layout *map, float radius, size_t landmarks)
{
    return landmarks <= FEW_LANDMARKS ? WG_MAX(radius, LEAST_LANDMARK * map->zoom) : radius;
}

static bool size_places(wg_context *context, wg_map_layout *map)
{
    const wg_network *network = &map->network;
    uint32_t *degree = WG_NEW(context, uint32_t, network->node_count);
    if (!degree)
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        float most = CROWDED_SHARE * wg_map_link_length(map, link);
        const uint32_t ends[2] = {network->a[link], network->b[link]};
        for (int end = 0; end < 2; end++) {
            degree[ends[end]]++;
            if (most > 0 && most < map->places[ends[end]].radius)
                map->places[ends[end]].radius = most;
        }
    }
    size_t bosses = 0;
    for (size_t node = 0; node < network->node_count; node++)
        bosses += map->places[node].sign == WG_SIGN_BOSS;
    for (size_t node = 0; node < network->node_count; node++) {
        static const wg_sign by_degree[] = {WG_SIGN_PLACE, WG_SIGN_CAMP, WG_SIGN_HAMLET,
                                            WG_SIGN_PLACE, WG_SIGN_TOWN, WG_SIGN_CITY};
        wg_map_place *place = &map->places[node];
        if (place->radius == 0)
            continue;
        map->has_sign[place->sign] = true;
        place->radius = WG_MIN(place->radius, map->unit);
        if (place->sign == WG_SIGN_START || place->sign == WG_SIGN_BOSS)
            place->radius =
                landmark_radius(map, place->radius, place->sign == WG_SIGN_BOSS ? bosses : 1);
        if (place->sign == WG_SIGN_PLACE)
            place->sign = by_degree[WG_MIN(degree[node], WG_COUNT(by_degree) - 1)];
        wg_occupancy_take(&map->occupancy,
                          wg_emblem_box(map->emblem[place->sign], place->at, place->radius),
                          WG_BY_SIGN);
    }
    wg_release(context, degree);
    return true;
}

static wg_link_style style_of(const wg_map_layout *map, size_t link, wg_str sea, wg_str gate)
{
    wg_sign a = map->places[map->network.a[link]].sign, b = map->places[map->network.b[link]].sign;
    if (map->network.kind[link] == sea)
        return WG_AS_SEA_LANE;
    if (map->network.kind[link] == gate)
        return WG_AS_GATE;
    bool wild = a == WG_SIGN_LAIR || a == WG_SIGN_BOSS || b == WG_SIGN_LAIR || b == WG_SIGN_BOSS;
    return wild ? WG_AS_TRAIL : WG_AS_ROAD;
}

static void take_course(wg_map_layout *map)
{
    const wg_view *view = &map->scene->view;
    wg_point last = {0}, next = {0};
    bool seen = false;
    for (size_t step = 0; step < map->course.count; step++, last = next) {
        bool joined = seen;
        seen = project(view, map->course.items[step], &next);
        bool wraps =
            view->projection != WG_FLAT && fabsf(next.x - last.x) > (float)view->whole.width / 4;
        if (joined && seen && !wraps)
            wg_occupancy_take_line(&map->occupancy, last, next, 0.2f * map->unit, WG_BY_ROAD);
    }
}

static bool add_badge(wg_context *context, wg_map_layout *map, wg_map_place place, uint32_t number,
                      size_t row)
{
    map->has_sign[place.sign] = true;
    wg_occupancy_take(&map->occupancy,
                      wg_emblem_box(map->emblem[place.sign], place.at, place.radius), WG_BY_SIGN);
    return WG_PUSH(context, map->badges, (wg_map_badge){place, number, (uint32_t)row});
}

/* False if that is out of sight. */
static bool find_halfway(const wg_map_layout *map, wg_point *halfway)
{
    size_t count = map->course.count;
    wg_point before, after;
    if (!project(&map->scene->view, map->course.items[(count - 1) / 2], &before) ||
        !project(&map->scene->view, map->course.items[count / 2], &after))
        return false;
    bool wraps = map->scene->view.projection != WG_FLAT &&
                 fabsf(before.x - after.x) > (float)map->scene->view.whole.width / 2;
    *halfway = wraps ? before : (wg_point){(before.x + after.x) / 2, (before.y + after.y) / 2};
    return true;
}

/* Keeps a badge off the places at the ends of a short link, by moving it to the side. A gate's is
 * dropped instead, since its road's colour shows it. */
static bool move_aside(const wg_map_layout *map, size_t link, wg_map_place *badge)
{
    static const float asides[] = {0, 0.7f, -0.7f, 1.4f, -1.4f, 2.1f, -2.1f}; /* radii */
    wg_point a = map->places[map->network.a[link]].at, b = map->places[map->network.b[link]].at;
    float length = wg_map_link_length(map, link);
    size_t tries = badge->sign == WG_SIGN_LOCK && length > 0 ? WG_COUNT(asides) : 1;
    for (size_t index = 0; index < tries; index++) {
        float share = index ? asides[index] * badge->radius / length : 0;
        wg_point at = {badge->at.x + (b.y - a.y) * share, badge->at.y - (b.x - a.x) * share};
        wg_rectangle box = wg_emblem_box(map->emblem[badge->sign], at, 0.6f * badge->radius);
        if (wg_occupancy_is_free(&map->occupancy, box, WG_BY_SIGN)) {
            badge->at = at;
            return true;
        }
    }
    return badge->sign == WG_SIGN_LOCK;
}

static bool lay_links(wg_context *context, wg_map_layout *map)
{
    const wg_network *network = &map->network;
    const uint32_t *lock = wg_cells(network->links, "lock", WG_U32);
    wg_str sea = wg_find_text(map->scene->world, WG_KIND_SEA);
    wg_str gate = wg_find_text(map->scene->world, WG_KIND_GATE);
    size_t locked = 0;
    for (size_t link = 0; lock && link < network->link_count; link++)
        locked += lock[link] != 0;
    for (size_t link = 0; link < network->link_count; link++) {
        if (!wg_keep_going(context, link))
            return false;
        wg_link_style style = style_of(map, link, sea, gate);
        map->style[link] = (uint8_t)style;
        map->has_style[style] = true;
        uint32_t number = lock ? lock[link] : 0;
        bool badged = number || (style == WG_AS_GATE && map->unit >= LEAST_LANDMARK * map->zoom);
        /* Its ends have taken the room of a link this short. */
        if (!badged && map->spacing < map->occupancy.cell &&
            wg_map_link_length(map, link) < 2 * map->occupancy.cell)
            continue;
        if (!wg_map_course(context, map, link))
            return false;
        take_course(map);
        wg_map_place badge = {.radius = landmark_radius(map, map->unit, locked),
                              .sign = number ? WG_SIGN_LOCK : WG_SIGN_GATE};
        if (badged && find_halfway(map, &badge.at) && move_aside(map, link, &badge) &&
            !add_badge(context, map, badge, number, link))
            return false;
    }
    return true;
}

/* A key hangs beside its place, on a side that is free if there is one. */
static bool hang_keys(wg_context *context, wg_map_layout *map)
{
    static const wg_point sides[] = {{0.75f, -0.75f}, {-0.75f, -0.75f}, {1, 0},          {-1, 0},
                                     {0, -1},         {0.75f, 0.75f},   {-0.75f, 0.75f}, {0, 1}};
    const uint32_t *key = wg_cells(map->network.nodes, "key", WG_U32);
    size_t keys = 0;
    for (size_t node = 0; key && node < map->network.node_count; node++)
        keys += key[node] != 0;
    for (size_t node = 0; keys && node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        if (!key[node] || place->radius == 0)
            continue;
        wg_map_place badge = {.radius = landmark_radius(map, map->unit, keys), .sign = WG_SIGN_KEY};
        float reach = 1.3f * place->radius + 0.8f * badge.radius;
        for (size_t index = 0; index <= WG_COUNT(sides); index++) {
            wg_point side = sides[index % WG_COUNT(sides)];
            /* Its blade points east, so on the west it needs more room. */
            badge.at =
                (wg_point){place->at.x + reach * side.x - (side.x <= 0) * 0.7f * badge.radius,
                           place->at.y + reach * side.y - 0.3f * badge.radius};
            wg_rectangle box =
                wg_emblem_box(map->emblem[WG_SIGN_KEY], badge.at, 0.8f * badge.radius);
            if (wg_occupancy_is_free(&map->occupancy, box, WG_BY_ROAD))
                break;
        }
        if (!add_badge(context, map, badge, key[node], node))
            return false;
    }
    return true;
}

bool wg_map_open(wg_context *context, const wg_scene *scene, wg_map_layout *map)
{
    const wg_view *view = &scene->view;
    float side = sqrtf((float)view->width * (float)view->height);
    *map = (wg_map_layout){.scene = scene, .zoom = side / WG_USUAL_MAP_WIDTH};
    if (!wg_network_open(context, scene->world, &map->network) || !choose_looks(context, map))
        return false;
    /* A picture that is large because it holds many places has no larger lettering. */
    float crowd = sqrtf((float)map->network.node_count / FEW_LANDMARKS);
    map->zoom = WG_MAX(map->zoom / WG_MAX(crowd, 1), WG_MIN(map->zoom, 1));
    if (view->sign_scale > 0)
        map->zoom = view->sign_scale;
    map->places = WG_NEW(context, wg_map_place, map->network.node_count);
    map->style = WG_NEW(context, uint8_t, map->network.link_count);
    map->env_of_text = WG_NEW(context, uint32_t, scene->world->text_count);
    return map->places && map->style && map->env_of_text &&
           wg_occupancy_open(context, view->width, view->height, WG_MAX(ROOM_CELL * map->zoom, 1),
                             &map->occupancy) &&
           locate_places(context, map) && wg_progress(context, NULL, 0, 0) &&
           measure_spacing(context, map) && size_places(context, map) &&
           wg_progress(context, NULL, 0, 0) &&
           wg_route_index_build(context, scene->world, &map->network, &map->routes) &&
           lay_links(context, map) && wg_progress(context, NULL, 0, 0) && hang_keys(context, map);
}
