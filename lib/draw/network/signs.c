#include "draw/network/signs.h"

#include "base/format.h"
#include "base/words.h"
#include "draw/network/badge.h"
#include "draw/scene/guide.h"

#include <string.h>

/* Radii in pixels. A smaller place is a dot, and a smaller dot has no rim or road edges. */
#define LEAST_EMBLEM 5.0f
#define LEAST_PICTORIAL 8.0f /* the same for ordinary places, whose emblems are finer */
#define LEAST_RIMMED 1.8f
#define LEAST_NUMBERED 6.0f
#define LEAST_STROKED 0.6f /* below this, a short link is one pixel */

void wg_map_pens(const wg_map_layout *map, wg_link_style style, float radius, wg_pen pens[2])
{
    static const struct {
        float width, dash, gap; /* in widths of a road */
    } looks[WG_LINK_STYLES] = {[WG_AS_SEA_LANE] = {0.85f, 2.4f, 2.8f},
                               [WG_AS_ROAD] = {1},
                               [WG_AS_TRAIL] = {0.85f, 0.9f, 2},
                               [WG_AS_GATE] = {1.3f}};
    float road = WG_MAX(0.22f * radius, 0.7f), width = road * looks[style].width;
    pens[0] =
        (wg_pen){.colour = map->link_edge[style], .width = width + WG_MAX(0.15f * radius, 1.2f)};
    pens[1] =
        (wg_pen){map->link_colour[style], width, road * looks[style].dash, road * looks[style].gap};
    if (radius < LEAST_RIMMED) {
        pens[0].colour = WG_CLEAR;
        pens[1] =
            (wg_pen){style == WG_AS_ROAD ? map->link_edge[style] : map->link_colour[style], width};
    }
}

/* Tints the pixel under a link that is about a pixel long. */
static bool stipple(const wg_map_layout *map, wg_canvas *canvas, size_t link, wg_colour colour)
{
    const wg_map_place *a = &map->places[map->network.a[link]];
    const wg_map_place *b = &map->places[map->network.b[link]];
    float x = (a->at.x + b->at.x) / 2, y = (a->at.y + b->at.y) / 2;
    float length = fabsf(a->at.x - b->at.x) + fabsf(a->at.y - b->at.y);
    if (!canvas->image || map->unit >= LEAST_STROKED || length > 3 || a->radius == 0 ||
        b->radius == 0)
        return false;
    if (x >= 0 && y >= 0 && x < (float)canvas->width && y < (float)canvas->height)
        wg_blend(wg_pixel(canvas->image, (int)x, (int)y), colour, (unsigned)(40 * length));
    return true;
}

/* All edges go under all middles, so that roads merge where they meet. */
bool wg_map_draw_links(wg_context *context, wg_map_layout *map, wg_canvas *canvas)
{
    wg_pen pens[WG_LINK_STYLES][2];
    for (int style = 0; style < WG_LINK_STYLES; style++)
        wg_map_pens(map, (wg_link_style)style, map->unit, pens[style]);
    wg_group_open(canvas, "links");
    for (int coat = 0; coat < 2; coat++) {
        for (size_t link = 0; link < map->network.link_count; link++) {
            wg_pen pen = pens[map->style[link]][coat];
            if (!pen.colour.alpha || stipple(map, canvas, link, pen.colour))
                continue;
            if (!wg_map_course(context, map, link))
                return false;
            wg_view_stroke(canvas, &map->scene->view, map->course.items, map->course.count, pen);
        }
    }
    wg_group_close(canvas);
    return true;
}

void wg_map_draw_sign(const wg_map_layout *map, wg_canvas *canvas, wg_map_place place,
                      uint32_t number)
{
    wg_colour colour = map->sign_colour[place.sign];
    if (number)
        colour = wg_lock_colour(map->lock_colours, number);
    bool ordinary = place.sign == WG_SIGN_PLACE || place.sign >= WG_SIGN_CAMP;
    if (place.radius >= (ordinary ? LEAST_PICTORIAL : LEAST_EMBLEM)) {
        wg_emblem_draw(canvas, map->emblem[place.sign], place.at, place.radius, colour);
        if (number && place.radius >= LEAST_NUMBERED && !map->scene->params.no_labels)
            wg_draw_lock_number(canvas, place.at, place.radius, number, map->ink);
    } else if (place.radius >= LEAST_RIMMED) {
        float radius = WG_MIN(place.radius, 1.6f + 0.38f * place.radius);
        wg_fill_disc(canvas, place.at, radius, map->ink);
        wg_fill_disc(canvas, place.at, 0.68f * radius, colour);
    } else if (place.radius >= LEAST_STROKED || !ordinary || map->network.link_count == 0) {
        wg_fill_disc(canvas, place.at, WG_MAX(place.radius, LEAST_STROKED),
                     ordinary ? map->ink : colour);
    }
}

/* The emblem KIND-hamlet of the node's biome, terrain or environment, or else the plain one. */
static const wg_emblem *hamlet_at(const wg_map_layout *map, size_t node)
{
    const wg_map_env *env = &map->envs.items[map->env_of_text[map->network.env[node]] - 1];
    const wg_str *biome = wg_cells(map->network.nodes, "biome", WG_STR);
    const char *country = env->terrain ? env->terrain : env->name;
    for (size_t index = 0; index < map->emblems.count; index++) {
        const wg_emblem *emblem = &map->emblems.items[index];
        const char *suffix = strstr(emblem->name, "-hamlet");
        char kind[WG_NAME_SIZE];
        if (suffix &&
            wg_print(kind, sizeof kind, "%.*s", (int)(suffix - emblem->name), emblem->name) > 0 &&
            wg_has_word(biome ? wg_text(map->scene->world, biome[node]) : country, kind))
            return emblem;
    }
    return map->emblem[WG_SIGN_HAMLET];
}

static void add_to_guide(const wg_map_layout *map)
{
    const wg_scene *scene = map->scene;
    for (size_t node = 0; node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        if (place->radius >= LEAST_STROKED)
            wg_guide_spot(scene, "node", node, "sign",
                          wg_emblem_box(map->emblem[place->sign], place->at, place->radius));
    }
    for (size_t index = 0; index < map->badges.count; index++) {
        const wg_map_badge *badge = &map->badges.items[index];
        wg_map_place place = badge->place;
        wg_guide_spot(scene, place.sign == WG_SIGN_KEY ? "node" : "link", badge->row, "badge",
                      wg_emblem_box(map->emblem[place.sign], place.at, place.radius));
    }
    for (size_t index = 0; index < map->labels.count; index++)
        if (map->labels.items[index].node != WG_NONE)
            wg_guide_spot(scene, "node", map->labels.items[index].node, "name",
                          map->labels.items[index].box);
}

void wg_map_draw_places(const wg_map_layout *map, wg_canvas *canvas)
{
    if (map->scene->guide)
        add_to_guide(map);
    wg_group_open(canvas, "places");
    for (int landmarks = 0; landmarks < 2; landmarks++) {
        for (size_t node = 0; node < map->network.node_count; node++) {
            wg_map_place place = map->places[node];
            bool landmark = place.sign == WG_SIGN_START || place.sign == WG_SIGN_BOSS;
            if (place.radius == 0 || landmark != landmarks ||
                !wg_view_meets(&map->scene->view,
                               wg_rectangle_around(place.at, 2 * place.radius, 2 * place.radius)))
                continue;
            if (place.sign == WG_SIGN_HAMLET && place.radius >= LEAST_PICTORIAL)
                wg_emblem_draw(canvas, hamlet_at(map, node), place.at, place.radius,
                               map->sign_colour[place.sign]);
            else
                wg_map_draw_sign(map, canvas, place, 0);
        }
    }
    for (size_t index = 0; index < map->badges.count; index++)
        wg_map_draw_sign(map, canvas, map->badges.items[index].place,
                         map->badges.items[index].number);
    wg_group_close(canvas);
    wg_group_open(canvas, "names");
    for (size_t index = 0; index < map->labels.count; index++) {
        const wg_map_label *label = &map->labels.items[index];
        wg_draw_text(canvas, label->at, label->text, &label->lettering);
    }
    wg_group_close(canvas);
}
