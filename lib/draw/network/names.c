/* Names take the first free spot around their places, the most important first. A name that finds
 * none lies over a road if it is a landmark's or places are few, and else is left out. */
#include "draw/network/names.h"

/* Pixels, at a zoom of 1 unless they are least sizes. */
#define LARGEST_NAME 17.0f
#define LEAST_NAME 10.5f
#define LARGEST_TITLE 27.0f
#define NAME_SHARE 0.135f  /* of the spacing */
#define ROOMY_SPACING 8.0f /* heights of a letter */
#define LEAST_SPACING 7.0f /* where places are closer, only landmarks have names */

enum {
    TITLED_NODES = 4, /* an environment with fewer has no title */
    MOST_TITLES = 400,
    TITLE_SPOTS = 1200
};

typedef struct typesetter {
    wg_map_layout *map;
    wg_canvas *canvas;
    wg_context *context;
    wg_colour ink, warning, halo;
    uint32_t node; /* whose name is being set */
    bool covers_roads;
} typesetter;

static float least_size(const wg_map_layout *map)
{
    return LEAST_NAME * WG_MAX(map->scene->view.sign_scale, 1);
}

static wg_point half_extent(const typesetter *setter, const char *text, const wg_lettering *style)
{
    return (wg_point){wg_text_width(setter->canvas, text, style) / 2 + 0.14f * style->size,
                      (WG_ASCENT + WG_DESCENT) / 2 * style->size + 0.04f * style->size};
}

static bool try_spot(typesetter *setter, wg_point centre, wg_point half, const char *text,
                     const wg_lettering *style)
{
    wg_rectangle box = wg_rectangle_around(centre, half.x, half.y);
    if (!wg_occupancy_is_free(&setter->map->occupancy, box,
                              setter->covers_roads ? WG_BY_SIGN : WG_BY_ANYTHING))
        return false;
    wg_occupancy_take(&setter->map->occupancy, box, WG_BY_SIGN);
    wg_point baseline = {centre.x, centre.y + (WG_ASCENT - WG_DESCENT) / 2 * style->size};
    return WG_PUSH(setter->context, setter->map->labels,
                   (wg_map_label){baseline, text, *style, box, setter->node});
}

static bool try_around(typesetter *setter, const wg_map_place *place, float gap, const char *text,
                       const wg_lettering *style)
{
    /* In shares of the way from the place's centre to where the two boxes just touch. */
    static const wg_point sides[] = {
        {0, 1},       {1, 0},      {-1, 0},    {0, -1},     {0.35f, 1},  {-0.35f, 1}, {0.35f, -1},
        {-0.35f, -1}, {1, 0.5f},   {-1, 0.5f}, {1, -0.5f},  {-1, -0.5f}, {0.6f, 1},   {-0.6f, 1},
        {0.6f, -1},   {-0.6f, -1}, {0.85f, 1}, {-0.85f, 1}, {0.85f, -1}, {-0.85f, -1}};
    wg_rectangle box = wg_emblem_box(setter->map->emblem[place->sign], place->at, place->radius);
    wg_point half = half_extent(setter, text, style);
    gap += setter->map->occupancy.cell;
    for (size_t index = 0; index < WG_COUNT(sides); index++) {
        wg_point side = sides[index];
        float across = side.x > 0 ? box.right - place->at.x : place->at.x - box.left;
        float down = side.y > 0 ? box.bottom - place->at.y : place->at.y - box.top;
        wg_point centre = {place->at.x + side.x * (across + half.x + gap),
                           place->at.y + side.y * (down + half.y + gap)};
        if (try_spot(setter, centre, half, text, style))
            return true;
    }
    return false;
}

bool wg_map_set_name(wg_context *context, wg_map_layout *map, wg_canvas *canvas, uint32_t node,
                     float gap, const char *text, const wg_lettering *style)
{
    typesetter setter = {map, canvas, context, .node = node};
    return try_around(&setter, &map->places[node], gap, text, style);
}

static void name_place(typesetter *setter, const wg_map_place *place, const char *text)
{
    static const struct {
        float size, gap; /* shares of the usual size */
    } attempts[] = {{1, 0},        {1, 0.3f},     {0.86f, 0},    {0.86f, 0.35f},
                    {0.86f, 0.8f}, {0.74f, 0.2f}, {0.74f, 0.7f}, {0.74f, 1.2f}};
    const wg_map_layout *map = setter->map;
    bool landmark = place->sign == WG_SIGN_START || place->sign == WG_SIGN_BOSS;
    bool hostile = place->sign == WG_SIGN_LAIR || place->sign == WG_SIGN_BOSS;
    float size = WG_CLAMP(NAME_SHARE * map->spacing, 12 * map->zoom, LARGEST_NAME * map->zoom);
    wg_lettering style = {.colour = hostile ? setter->warning : setter->ink,
                          .halo = setter->halo,
                          .align = WG_CENTRE,
                          .bold = landmark,
                          .italic = place->sign == WG_SIGN_LAIR};
    for (size_t index = 0; index < WG_COUNT(attempts); index++) {
        style.size = WG_MAX(size * attempts[index].size * (landmark ? 1.1f : 1), least_size(map));
        style.halo_width = 0.13f * style.size;
        float gap = attempts[index].gap * WG_MIN(size, 1.2f * map->unit);
        if (try_around(setter, place, gap, text, &style))
            return;
    }
    if (!landmark && map->spacing < ROOMY_SPACING * style.size)
        return;
    setter->covers_roads = true;
    try_around(setter, place, 0, text, &style);
    setter->covers_roads = false;
}

static void name_places(typesetter *setter, const wg_str *names, unsigned signs)
{
    const wg_map_layout *map = setter->map;
    /* Bounds the work by the picture's size, however many places there are. */
    size_t tries =
        (size_t)((float)map->occupancy.columns * (float)map->occupancy.rows / LEAST_SPACING);
    for (size_t node = 0; names && tries && node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        if (!(signs >> place->sign & 1) || place->radius == 0 || !names[node] ||
            !wg_view_meets(&map->scene->view, wg_rectangle_around(place->at, 0, 0)))
            continue;
        setter->node = (uint32_t)node;
        name_place(setter, place, wg_text(map->scene->world, names[node]));
        tries--;
    }
}

static bool lies_on(const wg_patchwork *patches, wg_point centre, wg_point half, uint32_t label)
{
    for (int corner = 0; corner < 6; corner++) {
        float x = centre.x + half.x * (float)(corner / 2 - 1);
        float y = centre.y + half.y * (corner % 2 ? 1.5f : -1.5f);
        if (x < 0 || y < 0 || x > WG_MAX_PICTURE || y > WG_MAX_PICTURE ||
            wg_patch_label(patches, (int)(x / patches->cell), (int)(y / patches->cell)) != label)
            return false;
    }
    return true;
}

/* Spirals out from the middle of the environment's places. */
static void title_environment(typesetter *setter, uint32_t index, const wg_patchwork *patches)
{
    const double golden_angle = 137.50776;
    const wg_map_layout *map = setter->map;
    const wg_map_env *env = &map->envs.items[index];
    float reach = 0.75f * map->spacing * sqrtf((float)env->nodes);
    wg_lettering style = {.size = WG_MIN(LARGEST_TITLE * map->zoom, 0.11f * reach),
                          .colour = wg_colour_fade(map->ink, 0.72f),
                          .halo = wg_colour_fade(map->paper, 0.3f),
                          .spacing = 0.2f,
                          .align = WG_CENTRE,
                          .bold = true,
                          .capitals = true};
    while (style.size >= WG_MAX(14 * map->zoom, LEAST_NAME)) {
        wg_point half = half_extent(setter, env->name, &style);
        for (int spot = 0; spot < TITLE_SPOTS; spot++) {
            double sine, cosine, out = reach * sqrt((double)spot / TITLE_SPOTS);
            wg_sin_cos_degrees(spot * golden_angle, &sine, &cosine);
            wg_point centre = {(float)(env->x + out * cosine), (float)(env->y + out * sine)};
            if (lies_on(patches, centre, half, index + 1) &&
                try_spot(setter, centre, half, env->name, &style))
                return;
        }
        style.size *= 0.85f;
    }
}

bool wg_map_set_names(wg_context *context, wg_map_layout *map, wg_canvas *canvas,
                      const wg_patchwork *patches)
{
    const unsigned landmarks = 1U << WG_SIGN_START | 1U << WG_SIGN_BOSS;
    const unsigned busy = 1U << WG_SIGN_CITY | 1U << WG_SIGN_TOWN | 1U << WG_SIGN_PORT;
    const wg_palette *palette = &map->scene->palette;
    typesetter setter = {map,
                         canvas,
                         context,
                         map->ink,
                         wg_palette_colour(palette, "network.warning"),
                         wg_colour_fade(map->paper, 0.92f)};
    if (map->scene->world->space.kind != WG_PLANE && map->scene->style != WG_CHART) {
        setter.ink = wg_palette_colour(palette, "network.letter");
        setter.warning = wg_palette_colour(palette, "network.letter-warning");
        setter.halo = wg_palette_colour(palette, "network.letter-edge");
    }
    const wg_str *names = wg_cells(map->network.nodes, "name", WG_STR);
    name_places(&setter, names, 1U << WG_SIGN_START);
    name_places(&setter, names, 1U << WG_SIGN_BOSS);
    if (map->spacing >= LEAST_SPACING) {
        name_places(&setter, names, busy);
        name_places(&setter, names, ~(busy | landmarks));
    }
    setter.node = WG_NONE;
    for (uint32_t index = 0; patches && index < WG_MIN(map->envs.count, MOST_TITLES); index++)
        if (map->envs.items[index].nodes >= TITLED_NODES && *map->envs.items[index].name)
            title_environment(&setter, index, patches);
    return !wg_failed(context);
}
