/* raise, lower and flood. The ground is drawn towards a height, fully at the middle and not at all
 * at the rim. Where it must pass sea level to get there, it first makes a shelf at that level, so
 * that an island or a lake fills most of the circle however deep the sea or high the land was. */
#include "base/maths.h"
#include "base/random.h"
#include "edit/verbs/verbs.h"
#include "space/noise.h"
#include "space/terrain_points.h"

#include <string.h>

#define SHORE 0.8f       /* of the way to the rim */
#define RAGGED_RIM 1.5f  /* how far noise draws the rim in */
#define RUGGED 1.6f      /* how far it varies the height */
#define FLOOD_DEPTH 50.0 /* metres */
#define WIDEST_KM 20000.0
#define HIGHEST_METRES 100000.0

typedef struct brush {
    wg_vec3 middle;
    double reach; /* in the points' units */
    float height;
    bool raises;
    wg_fractal rim, relief;
} brush;

static float shaped(const brush *tool, float height, wg_vec3 point, double distance)
{
    wg_vec3 at = wg_vec3_scale(wg_vec3_sub(point, tool->middle), 1 / tool->reach);
    float rim = wg_fractal_at(&tool->rim, (float)at.x, (float)at.y, (float)at.z);
    float relief = wg_fractal_at(&tool->relief, (float)at.x, (float)at.y, (float)at.z);
    float out =
        (float)(distance / tool->reach) * (1 + RAGGED_RIM * wg_smoothstep(-0.45f, 0.9f, rim));
    bool passes_shore = (height > 0) != (tool->height > 0);
    float base = passes_shore ? height * wg_smoothstep(SHORE, 1, out) : height;
    float pull = wg_saturate(1 - out / SHORE);
    pull *= 1 - (1 - pull) * wg_saturate(0.2f + RUGGED * fabsf(relief));
    float result = base + (tool->height - base) * pull;
    return tool->raises ? WG_MAX(height, result) : WG_MIN(height, result);
}

static bool read_brush(wg_context *context, const wg_world *world, const wg_terrain *terrain,
                       wg_pin pin, brush *tool)
{
    enum { OCTAVES = 6 };
    wg_word_array at, size;
    wg_fix x, y;
    double reach, height;
    if (!wg_split_words(context, pin.key, &at) || !wg_split_words(context, pin.value, &size))
        return false;
    if (at.count != 2 || size.count != 2 || !wg_parse_fix(at.items[0], &x) ||
        !wg_parse_fix(at.items[1], &y) || !wg_parse_number(size.items[0], &reach) ||
        !wg_parse_number(size.items[1], &height) || reach <= 0 || fabs(height) > HIGHEST_METRES)
        return wg_fail(context, "the pin is damaged; unpin ground");
    uint64_t seed = wg_seed_name(wg_seed_name(0, world->seed), pin.key);
    *tool = (brush){wg_terrain_point(terrain, x, y),
                    reach / terrain->spacing * wg_terrain_step(terrain),
                    (float)(strcmp(pin.verb, "flood") ? height : -height),
                    !strcmp(pin.verb, "raise"),
                    {(uint32_t)seed, OCTAVES, 1.2f, 0.62f},
                    {(uint32_t)(seed >> 32), OCTAVES, 3, 0.6f}};
    return true;
}

static bool paint_ground(wg_context *context, wg_world *world, wg_pin pin, size_t *changed)
{
    wg_terrain terrain;
    brush tool;
    if (!wg_own_parts(context, world,
                      "layer:height layer:continent layer:sunken layer:flow layer:lake") ||
        !wg_terrain_open(context, world, &terrain) ||
        !read_brush(context, world, &terrain, pin, &tool))
        return false;
    uint8_t *continent = wg_layer(world, "continent", WG_U8),
            *sunken = wg_layer(world, "sunken", WG_U8);
    float *waters[] = {wg_layer(world, "flow", WG_F32), wg_layer(world, "lake", WG_F32)};
    for (uint32_t cell = 0; cell < terrain.cells && wg_keep_going(context, cell); cell++) {
        wg_vec3 point = wg_terrain_centre(&terrain, cell), chord = wg_vec3_sub(point, tool.middle);
        if (wg_vec3_length(chord) >= tool.reach)
            continue;
        float height = shaped(&tool, terrain.height[cell], point,
                              wg_terrain_length(&terrain, point, tool.middle));
        if (height == terrain.height[cell])
            continue;
        terrain.height[cell] = height;
        ++*changed;
        if (sunken && (height > 0 || !strcmp(pin.verb, "flood")))
            sunken[cell] = 0;
        for (size_t i = 0; i < WG_COUNT(waters); i++)
            if (waters[i])
                waters[i][cell] = 0;
        if (continent && height <= 0)
            continent[cell] = 0;
    }
    return !wg_failed(context);
}

bool wg_shape_ground(wg_context *context, wg_world *world, wg_pin pin)
{
    return paint_ground(context, world, pin, &(size_t){0});
}

static const char *take_middle(wg_editor *editor)
{
    const wg_space *space = &editor->world->space;
    bool round = space->kind == WG_CUBE;
    wg_target node;
    double x, y;
    if (wg_take_keyword(editor, "node")) {
        if (!wg_take_target(editor, wg_edit_table(editor, "node"), &node))
            return NULL;
        x = wg_cell_number(wg_column_find(node.table, "x"), node.row);
        y = wg_cell_number(wg_column_find(node.table, "y"), node.row);
    } else if (!wg_take_number(editor, round ? -180 : 0, round ? 360 : space->columns, &x) ||
               !wg_take_number(editor, round ? -90 : 0, round ? 90 : space->rows, &y)) {
        return NULL;
    }
    return wg_pair_words(editor->context, wg_fix_from_double(x), wg_fix_from_double(y));
}

/* Rivers will cut their valleys again. */
static bool fill_valleys(wg_context *context, wg_world *world)
{
    if (!wg_is_whole_map(world) || !wg_layer(world, "cut", WG_F32))
        return true;
    if (!wg_own_parts(context, world, "layer:height"))
        return false;
    wg_uncut_heights(world, wg_layer(world, "height", WG_F32));
    wg_drop(world, "layer:cut");
    return true;
}

static bool edit_ground(wg_editor *editor, const char *verb)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    bool floods = !strcmp(verb, "flood");
    double reach, height = FLOOD_DEPTH;
    if (!wg_take_keyword(editor, "ground"))
        return wg_fail(context, "only ground can be; write %s", editor->form);
    if (!wg_is_planet(world) && !wg_is_flat_map(world))
        return wg_fail(context, "the world has no heights");
    const char *middle = take_middle(editor);
    if (!middle || !wg_take_number(editor, 0.001, WIDEST_KM, &reach) ||
        ((!floods || wg_words_left(editor)) &&
         !wg_take_number(editor, floods ? 1 : -HIGHEST_METRES, HIGHEST_METRES, &height)))
        return false;
    wg_pin pin = {verb, "ground", middle, "",
                  wg_pair_words(context, wg_fix_from_double(reach), wg_fix_from_double(height))};
    size_t changed = 0;
    editor->ground = true;
    if (!pin.value || !fill_valleys(context, world) || !paint_ground(context, world, pin, &changed))
        return false;
    if (!changed)
        return wg_fail_unmet(
            context,
            "no ground changes: it is %s than that already, or the circle is smaller than a cell",
            strcmp(verb, "raise") ? "lower" : "higher");
    return wg_pin_put(editor, pin, false);
}

bool wg_edit_raise(wg_editor *editor)
{
    return edit_ground(editor, "raise");
}

bool wg_edit_lower(wg_editor *editor)
{
    return edit_ground(editor, "lower");
}

bool wg_edit_flood(wg_editor *editor)
{
    return edit_ground(editor, "flood");
}
