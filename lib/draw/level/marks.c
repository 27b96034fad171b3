/* A mark is the look that the palette gives `mark.SLOT`, and an exit that of `exit.SIDE`. Symbols
 * keep a legible size when tiles are small, and the lesser ones then give way. */
#include "base/format.h"
#include "draw/level/overlay.h"

#include <string.h>

enum {
    LEAST_SYMBOL = 10,
    LARGEST_SYMBOL = 256,
    LEAST_LABELLED = 640,
    MOST_LABELS = 24
}; /* pixels */
#define LESSER_SIZE 0.6
#define LESSER_SCALE 2.5 /* pixels a tile, below which flat symbols are left out */

/* The rows of a table that has a tile's x and y. */
typedef struct spots {
    const wg_table *table;
    const wg_column *x, *y;
    size_t count;
} spots;

static spots spots_of(const wg_world *world, const char *name)
{
    const wg_table *table = wg_table_find(world, name);
    spots all = {table, wg_column_find(table, "x"), wg_column_find(table, "y")};
    all.count = all.x && all.y ? table->rows : 0;
    return all;
}

/* The middle of a row's tile, kept `margin` pixels within the picture. */
static wg_point spot_at(const wg_view *view, const spots *all, size_t row, float margin)
{
    wg_point at = {0, 0};
    wg_view_point(view, wg_cell_number(all->x, row) + 0.5, wg_cell_number(all->y, row) + 0.5, &at);
    return (wg_point){WG_MAX(WG_MIN(at.x, (float)view->width - margin), margin),
                      WG_MAX(WG_MIN(at.y, (float)view->height - margin), margin)};
}

/* The side of the tile that a symbol is drawn for. */
static int symbol_pixels(const wg_view *view, bool lesser)
{
    double least = WG_MIN(LEAST_SYMBOL, 2 + view->width / 80) * (lesser ? LESSER_SIZE : 1);
    return (int)WG_MIN(LARGEST_SYMBOL, WG_MAX(view->scale, least + view->scale * 0.45));
}

static const char *exit_name(const wg_world *world, const spots *exits, size_t row)
{
    static const char *const names[] = {"exit.north", "exit.east", "exit.south", "exit.west"};
    double x = wg_cell_number(exits->x, row), y = wg_cell_number(exits->y, row);
    double to_side[] = {y, world->space.columns - 1 - x, world->space.rows - 1 - y, x};
    const uint32_t *lock = wg_cells(exits->table, "lock", WG_U32);
    size_t nearest = 0;
    for (size_t side = 1; side < WG_COUNT(names); side++)
        nearest = to_side[side] < to_side[nearest] ? side : nearest;
    return lock && lock[row] ? "exit.locked" : names[nearest];
}

typedef struct symbol {
    wg_sprite sprite;
    bool made, lesser;
} symbol;

typedef struct symbols {
    wg_context *context;
    const wg_scene *scene;
    const wg_materials *materials;
    wg_image *image;
    symbol *by_entry; /* by the name's place in the palette */
} symbols;

static const symbol *symbol_for(const symbols *all, const char *name)
{
    const wg_palette *palette = &all->scene->palette;
    wg_ramp entry = wg_palette_ramp(palette, name);
    symbol *found =
        entry.count ? &all->by_entry[entry.stops - palette->items] : &all->by_entry[palette->count];
    if (found->made)
        return found;
    wg_material material;
    if (!wg_material_choose(all->context, all->materials, entry.count ? name : "mark", "mark",
                            &material))
        return NULL;
    if (material.kind != WG_LOOK_THING) {
        wg_set_error(all->context, WG_BAD_INPUT, "the palette must give %.60s the look of a thing",
                     name);
        return NULL;
    }
    found->lesser = material.look->trait[WG_TRAIT_FLAT] > 0;
    found->made =
        wg_sprite_make(all->context, material.look, material.colours,
                       symbol_pixels(&all->scene->view, found->lesser), 0, &found->sprite);
    return found->made ? found : NULL;
}

static void paste_symbol(const symbols *all, const symbol *shown, const spots *places, size_t row)
{
    wg_image_window window = {all->image, 0, 0, all->image->width, all->image->height};
    float half = (float)symbol_pixels(&all->scene->view, shown->lesser) / 2;
    wg_point at =
        spot_at(&all->scene->view, places, row, (float)shown->sprite.body.image.width / 2);
    int left = (int)floorf(at.x - half + 0.5f), top = (int)floorf(at.y - half + 0.5f);
    wg_paste(&window, &shown->sprite.under, left, top);
    wg_paste(&window, &shown->sprite.body, left, top);
}

static bool paste_marks(const symbols *all, bool lesser)
{
    const wg_world *world = all->scene->world;
    spots marks = spots_of(world, "mark");
    const wg_str *slot = wg_cells(marks.table, "slot", WG_STR);
    const symbol **by_slot = WG_NEW(all->context, const symbol *, world->text_count + 1);
    for (size_t row = 0; by_slot && row < marks.count; row++) {
        wg_str own = slot ? slot[row] : 0;
        if (!by_slot[own]) {
            char name[2 * WG_NAME_SIZE];
            wg_print(name, sizeof name, "mark.%.100s", wg_text(world, own));
            by_slot[own] = symbol_for(all, name);
        }
        if (!by_slot[own])
            return false;
        if (by_slot[own]->lesser == lesser)
            paste_symbol(all, by_slot[own], &marks, row);
    }
    return by_slot;
}

bool wg_paint_marks(wg_context *context, const wg_scene *scene, const wg_materials *materials,
                    wg_image *image)
{
    symbols all = {context, scene, materials, image,
                   WG_NEW(context, symbol, scene->palette.count + 1)};
    if (!all.by_entry || (scene->view.scale >= LESSER_SCALE && !paste_marks(&all, true)) ||
        !paste_marks(&all, false))
        return false;
    spots exits = spots_of(scene->world, "exit");
    for (size_t row = 0; row < exits.count; row++) {
        const symbol *shown = symbol_for(&all, exit_name(scene->world, &exits, row));
        if (!shown)
            return false;
        paste_symbol(&all, shown, &exits, row);
    }
    return true;
}

static wg_lettering lettering_of(const wg_scene *scene, float size)
{
    return (wg_lettering){.size = size,
                          .colour = wg_palette_colour(&scene->palette, "level.label"),
                          .halo = wg_palette_colour(&scene->palette, "level.halo"),
                          .align = WG_CENTRE,
                          .bold = true};
}

/* How many more of the spots lie just below a point than just above it. */
static int crowding_below(const wg_view *view, const spots *places, wg_point at, float half_width,
                          float height)
{
    int more = 0;
    for (size_t row = 0; row < places->count; row++) {
        wg_point other = spot_at(view, places, row, 0);
        if (fabsf(other.x - at.x) < half_width && fabsf(other.y - at.y) < height)
            more += (other.y > at.y + 1) - (other.y < at.y - 1);
    }
    return more;
}

/* Writes below a symbol, or above it if there is more room there. */
static void label_spot(const wg_scene *scene, wg_canvas *canvas, const spots *places, size_t row,
                       const char *text)
{
    float reach = (float)symbol_pixels(&scene->view, false) * 1.15f;
    wg_lettering lettering = lettering_of(scene, WG_CLAMP(reach * 0.8f, 12, 40));
    wg_point at = spot_at(&scene->view, places, row, reach);
    float half = wg_text_width(canvas, text, &lettering) / 2 + lettering.size / 3;
    float below = at.y + reach + lettering.size * 0.9f;
    float above = at.y - reach - lettering.size / 3;
    bool crowded = above > lettering.size && crowding_below(&scene->view, places, at, half,
                                                            1.3f * reach + lettering.size) > 0;
    at.x = WG_MAX(WG_MIN(at.x, (float)canvas->width - half), half);
    at.y = crowded || below + lettering.size / 2 > (float)canvas->height ? above : below;
    wg_draw_text(canvas, at, text, &lettering);
}

/* A slot is labelled with what fills it if the palette has `label.SLOT`. */
static void label_marks(const wg_scene *scene, wg_canvas *canvas)
{
    const wg_world *world = scene->world;
    spots marks = spots_of(world, "mark");
    const wg_str *slot = wg_cells(marks.table, "slot", WG_STR);
    const wg_str *what = wg_cells(marks.table, "what", WG_STR);
    size_t written = 0;
    for (size_t i = 0; slot && what && i < scene->palette.count; i++) {
        const char *name = scene->palette.items[i].name;
        wg_str wanted = strncmp(name, "label.", 6) ? WG_NONE : wg_find_text(world, name + 6);
        for (size_t row = 0; wanted != WG_NONE && row < marks.count; row++)
            if (slot[row] == wanted && what[row] != wanted && written++ < MOST_LABELS)
                label_spot(scene, canvas, &marks, row, wg_text(world, what[row]));
    }
}

void wg_draw_level_labels(const wg_scene *scene, wg_canvas *canvas)
{
    if (canvas->width < LEAST_LABELLED)
        return;
    label_marks(scene, canvas);
    const char *place = wg_get(scene->world, "place");
    if (place) {
        wg_lettering title = lettering_of(scene, (float)WG_MAX(canvas->width, canvas->height) / 44);
        title.align = WG_LEFT;
        title.spacing = 0.04f;
        wg_draw_text(canvas, (wg_point){title.size * 0.8f, title.size * 1.4f}, place, &title);
    }
}
