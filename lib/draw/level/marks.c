/* A mark is the look that the palette gives `mark.SLOT`, and an exit that of `exit.SIDE`. Symbols
 * keep a legible size when tiles are small, and the lesser ones then give way. */
#include "base/format.h"
#include "draw/level/doors.h"
#include "draw/level/overlay.h"
#include "draw/level/roofs.h"
#include "draw/scene/guide.h"
#include "world/plan.h"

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
    const uint32_t *width; /* of an exit, along the border */
    size_t count;
} spots;

static spots spots_of(const wg_world *world, const char *name)
{
    const wg_table *table = wg_table_find(world, name);
    spots all = {table, wg_column_find(table, "x"), wg_column_find(table, "y"),
                 wg_cells(table, "width", WG_U32)};
    all.count = all.x && all.y ? table->rows : 0;
    return all;
}

/* The middle of a row's tiles, kept `margin` pixels within the whole picture. */
static wg_point spot_at(const wg_scene *scene, const spots *all, size_t row, float margin)
{
    const wg_view *view = &scene->view;
    double x = wg_cell_number(all->x, row), y = wg_cell_number(all->y, row);
    double more = all->width && all->width[row] ? (all->width[row] - 1) / 2.0 : 0;
    bool across = y == 0 || y == scene->world->space.rows - 1;
    wg_point at = {0, 0};
    wg_view_point(view, x + 0.5 + (across ? more : 0), y + 0.5 + (across ? 0 : more), &at);
    float left = (float)-view->left, top = (float)-view->top;
    return (wg_point){WG_MAX(WG_MIN(at.x, left + (float)view->whole.width - margin), left + margin),
                      WG_MAX(WG_MIN(at.y, top + (float)view->whole.height - margin), top + margin)};
}

int wg_symbol_pixels(const wg_view *view, bool lesser)
{
    double least = view->sign_scale > 0 ? LEAST_SYMBOL * (double)view->sign_scale
                                        : WG_MIN(LEAST_SYMBOL, 2 + view->width / 80);
    least *= lesser ? LESSER_SIZE : 1;
    return (int)WG_MIN(LARGEST_SYMBOL, WG_MAX(view->scale, least + view->scale * 0.45));
}

static const char *exit_name(const wg_world *world, const spots *exits, size_t row)
{
    static const char *const names[] = {"exit.north", "exit.east", "exit.south", "exit.west"};
    double x = wg_cell_number(exits->x, row), y = wg_cell_number(exits->y, row);
    double to_side[] = {y, world->space.columns - 1 - x, world->space.rows - 1 - y, x};
    const uint32_t *lock = wg_cells(exits->table, "lock", WG_U32);
    const uint32_t *onward = wg_cells(exits->table, "onward", WG_U32);
    size_t nearest = 0;
    if (wg_has_plan(world))
        return onward && onward[row] ? "exit.down" : "exit.up";
    for (size_t side = 1; side < WG_COUNT(names); side++)
        nearest = to_side[side] < to_side[nearest] ? side : nearest;
    return lock && lock[row] && !wg_table_find(world, "gate") ? "exit.locked" : names[nearest];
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

static bool add_to_legend(const symbols *all, const wg_material *material, const char *caption)
{
    enum { TILE = WG_SAMPLE_SIDE * 3 / 5, CORNER = (WG_SAMPLE_SIDE - TILE) / 2 };
    wg_sprite sprite;
    wg_image image;
    if (!wg_sprite_make(all->context, material->look, material->colours, TILE, 0, &sprite) ||
        !wg_image_new(all->context, WG_SAMPLE_SIDE, WG_SAMPLE_SIDE, &image))
        return false;
    wg_image_fill(&image, wg_palette_colour(&all->scene->palette, "level.legend"));
    wg_paste(&(wg_image_window){&image, 0, 0, image.width, image.height}, &sprite.body, CORNER,
             CORNER);
    wg_canvas sample = wg_guide_sample(all->scene);
    wg_draw_image(&sample, &image, 0, 0);
    wg_guide_caption(all->scene, &sample, caption);
    return true;
}

/* `caption` is NULL for one that the legend has already. */
static const symbol *symbol_for(const symbols *all, const char *name, const char *caption)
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
    if (all->scene->guide && caption &&
        !add_to_legend(all, &material, entry.count ? caption : "other mark"))
        return NULL;
    found->lesser = material.look->trait[WG_TRAIT_FLAT] > 0;
    found->made =
        wg_sprite_make(all->context, material.look, material.colours,
                       wg_symbol_pixels(&all->scene->view, found->lesser), 0, &found->sprite);
    return found->made ? found : NULL;
}

static void paste_symbol(const symbols *all, const symbol *shown, const spots *places, size_t row)
{
    wg_image_window window = {all->image, 0, 0, all->image->width, all->image->height};
    float half = (float)wg_symbol_pixels(&all->scene->view, shown->lesser) / 2;
    wg_point at = spot_at(all->scene, places, row, (float)shown->sprite.body.image.width / 2);
    int left = (int)floorf(at.x - half + 0.5f), top = (int)floorf(at.y - half + 0.5f);
    wg_paste(&window, &shown->sprite.under, left, top);
    wg_paste(&window, &shown->sprite.body, left, top);
    float reach = (float)shown->sprite.body.image.width / 2;
    wg_guide_spot(all->scene, places->table->name, row, "sign",
                  wg_rectangle_around(at, reach, reach));
}

static bool is_indoors(const wg_world *world, const uint32_t *building, const spots *marks,
                       size_t row)
{
    double x = wg_cell_number(marks->x, row), y = wg_cell_number(marks->y, row);
    return building && x >= 0 && y >= 0 && x < world->space.columns && y < world->space.rows &&
           building[(size_t)y * (size_t)world->space.columns + (size_t)x];
}

/* A roof hides the lesser ones. */
static bool paste_marks(const symbols *all, bool lesser)
{
    const wg_world *world = all->scene->world;
    spots marks = spots_of(world, "mark");
    const wg_str *slot = wg_cells(marks.table, "slot", WG_STR);
    const wg_str *what = wg_cells(marks.table, "what", WG_STR);
    const symbol **by_slot = WG_NEW(all->context, const symbol *, world->text_count + 1);
    const uint32_t *building =
        lesser && wg_shows_roofs(all->scene) ? wg_layer(world, "building", WG_U32) : NULL;
    for (size_t row = 0; by_slot && row < marks.count; row++) {
        wg_str own = slot ? slot[row] : 0;
        if (wg_key_number(world, own, what ? what[row] : 0))
            continue;
        if (!by_slot[own]) {
            char name[2 * WG_NAME_SIZE];
            wg_print(name, sizeof name, "mark.%.100s", wg_text(world, own));
            by_slot[own] = symbol_for(all, name, wg_text(world, own));
        }
        if (!by_slot[own])
            return false;
        if (by_slot[own]->lesser == lesser && !is_indoors(world, building, &marks, row))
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
        const symbol *shown =
            symbol_for(&all, exit_name(scene->world, &exits, row), row ? NULL : "exit");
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
static int crowding_below(const wg_scene *scene, const spots *places, wg_point at, float half_width,
                          float height)
{
    int more = 0;
    for (size_t row = 0; row < places->count; row++) {
        wg_point other = spot_at(scene, places, row, 0);
        if (fabsf(other.x - at.x) < half_width && fabsf(other.y - at.y) < height)
            more += (other.y > at.y + 1) - (other.y < at.y - 1);
    }
    return more;
}

/* Writes below a symbol, or above it if there is more room there. */
static void label_spot(const wg_scene *scene, wg_canvas *canvas, const spots *places, size_t row,
                       const char *text)
{
    float reach = (float)wg_symbol_pixels(&scene->view, false) * 1.15f;
    wg_lettering lettering = lettering_of(
        scene, WG_MAX(WG_MIN(reach * 0.8f, 40), 12 * WG_MAX(scene->view.sign_scale, 1)));
    wg_point at = spot_at(scene, places, row, reach);
    if (!wg_view_meets(&scene->view, wg_rectangle_around(at, 0, 0)))
        return;
    float half = wg_text_width(canvas, text, &lettering) / 2 + lettering.size / 3;
    float below = at.y + reach + lettering.size * 0.9f;
    float above = at.y - reach - lettering.size / 3;
    bool crowded = above > lettering.size &&
                   crowding_below(scene, places, at, half, 1.3f * reach + lettering.size) > 0;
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
    if (scene->view.whole.width < LEAST_LABELLED)
        return;
    wg_draw_town_names(scene, canvas, lettering_of(scene, 0));
    label_marks(scene, canvas);
    const char *place = wg_get(scene->world, "place");
    if (place && !scene->view.window) {
        wg_lettering title = lettering_of(scene, (float)WG_MAX(canvas->width, canvas->height) / 44);
        title.align = WG_LEFT;
        title.spacing = 0.04f;
        wg_draw_text(canvas, (wg_point){title.size * 0.8f, title.size * 1.4f}, place, &title);
    }
}
