/* A world as plain text. A character is taken to be twice as tall as it is wide, except on a
 * tile map, which is printed as it is stored. */
#include "draw/ascii/ascii.h"
#include "draw/scene/scale.h"
#include "space/cube.h"
#include "world/journey.h"
#include "world/network.h"
#include "world/tilemap.h"

#include <string.h>

enum { USUAL_COLUMNS = 100 };

typedef struct text_grid {
    wg_view view; /* a pixel is a character's width */
    int columns, rows;
    double row_height;
    char *characters;
} text_grid;

static char height_character(double metres)
{
    static const struct {
        double top;
        char character;
    } bands[] = {{-200, ' '}, {0, '~'},    {200, '.'}, {600, ':'},
                 {1200, '+'}, {2200, 'n'}, {3500, '^'}};
    for (size_t band = 0; band < WG_COUNT(bands); band++)
        if (metres <= bands[band].top)
            return bands[band].character;
    return 'A';
}

/* The cell under a character, or WG_NONE. */
static uint32_t cell_under(const text_grid *page, const wg_space *space, const wg_cube *cube,
                           int column, int row)
{
    if (space->kind == WG_GRID)
        return (uint32_t)((2 * row + 1) * space->rows / (2 * page->rows) * space->columns +
                          (2 * column + 1) * space->columns / (2 * page->columns));
    wg_point pixel = {(float)column + 0.5f, (float)((row + 0.5) * page->row_height)};
    wg_vec3 direction;
    return wg_view_unproject(&page->view, pixel, &direction) ? wg_cube_cell_at(cube, direction)
                                                             : WG_NONE;
}

static bool print_layer(wg_context *context, const wg_world *world, const wg_column *layer,
                        bool heights, text_grid *page)
{
    static const char shades[] = " .:-=+*#%@";
    wg_cube cube = {0};
    if (world->space.kind == WG_CUBE && !wg_cube_open(context, world->space.columns, &cube))
        return false;
    double low = INFINITY, high = -INFINITY;
    for (size_t cell = 0; !heights && cell < wg_cell_count(world); cell++) {
        low = fmin(low, wg_cell_number(layer, cell));
        high = fmax(high, wg_cell_number(layer, cell));
    }
    for (int at = 0; at < page->rows * page->columns; at++) {
        uint32_t cell =
            cell_under(page, &world->space, &cube, at % page->columns, at / page->columns);
        if (cell == WG_NONE)
            continue;
        double value = wg_cell_number(layer, cell);
        if (layer->type == WG_GLYPH)
            page->characters[at] = (char)value;
        else if (heights)
            page->characters[at] = height_character(value);
        else if (high > low)
            page->characters[at] = shades[(int)((value - low) / (high - low) * 9 + 0.5)];
    }
    return true;
}

/* The node's place in characters; false if it is out of sight. */
static bool locate(const text_grid *page, const wg_network *network, size_t node, wg_point *at)
{
    bool seen = wg_view_point(&page->view, wg_fix_to_double(network->x[node]),
                              wg_fix_to_double(network->y[node]), at);
    at->y /= (float)page->row_height;
    return seen && at->x >= 0 && at->y >= 0 && at->x <= (float)page->columns &&
           at->y <= (float)page->rows;
}

static char *character_at(const text_grid *page, wg_point at)
{
    return &page->characters[WG_CLAMP((int)at.y, 0, page->rows - 1) * page->columns +
                             WG_CLAMP((int)at.x, 0, page->columns - 1)];
}

static void print_link(const text_grid *page, wg_point from, wg_point to, bool gate)
{
    float across = fabsf(to.x - from.x), down = fabsf(to.y - from.y);
    const char *stroke = gate                                 ? "="
                         : down < across / 3                  ? "-"
                         : across < down / 2                  ? "|"
                         : (to.x > from.x) == (to.y > from.y) ? "\\"
                                                              : "/";
    int steps = (int)WG_MAX(across, down) + 1;
    for (int step = 1; step < steps; step++) {
        float share = (float)step / (float)steps;
        *character_at(page, wg_point_between(from, to, share)) = *stroke;
    }
}

static char role_character(const char *role)
{
    static const char *const roles[] = {WG_ROLE_START, WG_ROLE_LAIR, WG_ROLE_BOSS, NULL};
    return "OSLB"[wg_find_word(roles, role) + 1];
}

/* Links would hide the ground, so only a plane has them. */
static bool print_network(wg_context *context, const wg_world *world, const text_grid *page)
{
    wg_network network;
    if (!wg_network_open(context, world, &network))
        return false;
    wg_point from, to;
    for (size_t link = 0; world->space.kind == WG_PLANE && link < network.link_count; link++)
        if (locate(page, &network, network.a[link], &from) &&
            locate(page, &network, network.b[link], &to))
            print_link(page, from, to, strcmp(wg_text(world, network.kind[link]), "gate") == 0);
    const wg_str *role = wg_cells(network.nodes, "role", WG_STR);
    for (size_t node = 0; node < network.node_count; node++)
        if (locate(page, &network, node, &from))
            *character_at(page, from) = role_character(role ? wg_text(world, role[node]) : "");
    return true;
}

static bool open_page(wg_context *context, const wg_world *world, const wg_picture_params *params,
                      text_grid *page)
{
    const wg_space *space = &world->space;
    bool tiles = wg_has_tiles(world);
    int columns = WG_OR(params->width, tiles ? space->columns : USUAL_COLUMNS);
    *page = (text_grid){{columns, 0, WG_FLAT}, columns, .row_height = tiles ? 1 : 2};
    double height;
    if (space->kind == WG_GRID) {
        page->view.scale = (double)columns / space->columns;
        height = space->rows * page->view.scale;
    } else if (space->kind == WG_PLANE) {
        page->view.scale = columns / wg_fix_to_double(WG_MAX(space->width, 1));
        page->view.origin_x = -wg_fix_to_double(space->x) * page->view.scale;
        page->view.origin_y = -wg_fix_to_double(space->y) * page->view.scale;
        height = wg_fix_to_double(space->height) * page->view.scale;
    } else {
        wg_picture_params sized = *params;
        wg_pair centre;
        sized.width = (wg_maybe_int){columns, true};
        if (!wg_frame_planet(context, world, &sized, &centre, &page->view))
            return false;
        height = page->view.height;
    }
    page->rows = (int)WG_CLAMP(round(height / page->row_height), 1, INT32_MAX);
    if (!wg_picture_fits(context, columns, page->rows, "--width"))
        return false;
    size_t count = (size_t)columns * (size_t)page->rows;
    page->characters = WG_NEW(context, char, count);
    return page->characters && memset(page->characters, ' ', count);
}

bool wg_write_ascii(wg_sink *sink, const wg_world *world, const wg_picture_params *params)
{
    wg_context *context = sink->context;
    if (world->space.kind == WG_PLAN)
        return wg_fail_usage(
            context,
            "a plan has no picture in plain text; give -o FILE.png, or read it with wgen-cat -t");
    const wg_column *layer = wg_layer_find(world, wg_has_tiles(world) ? "tile" : "height");
    if (params->layer && !(layer = wg_layer_to_show(context, world, params->layer)))
        return false;
    if (!layer && world->layer_count > 0)
        layer = &world->layers[0];
    text_grid page;
    if (!open_page(context, world, params, &page) ||
        (layer && !print_layer(context, world, layer, strcmp(layer->name, "height") == 0, &page)) ||
        (wg_has_nodes(world) && !params->bare && !print_network(context, world, &page)))
        return false;
    for (int row = 0; row < page.rows; row++) {
        wg_put(sink, page.characters + (size_t)row * (size_t)page.columns, (size_t)page.columns);
        wg_put_char(sink, '\n');
    }
    return wg_sink_flush(sink);
}
