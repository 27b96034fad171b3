/* One palette may serve many worlds, so a name passes if any built-in palette has it, but for a
 * plain word outside a level. It also passes if it ends in something that the world has. */
#include "draw/scene/idle_colours.h"

#include "draw/canvas/emblem.h"
#include "world/tilemap.h"

#include <string.h>

enum { MOST_LISTED = 6 };

typedef struct vocabulary {
    wg_palette built_in;
    wg_emblems emblems;
} vocabulary;

static bool read_vocabulary(wg_context *context, const wg_scene *scene, vocabulary *known)
{
    for (const wg_shared_file *file = wg_shared_files; file->folder; file++) {
        wg_palette one = {0};
        if (strcmp(file->folder, "palettes") == 0 && !wg_palette_add(context, &one, &file->source))
            return false;
        for (size_t row = 0; row < one.count; row++)
            if (!WG_PUSH(context, known->built_in, one.items[row]))
                return false;
    }
    return wg_emblems_add(context, &scene->palette, "overworld", &known->emblems);
}

/* As the whole text, or as a part of it between dashes, underscores or blanks. */
static bool has_part(const char *text, const char *part)
{
    static const char breaks[] = "-_ ";
    for (const char *start = text;; start++) {
        size_t length = 0;
        while (part[length] && wg_lower(start[length]) == wg_lower(part[length]))
            length++;
        if (!part[length] && strchr(breaks, start[length]))
            return true;
        start += strcspn(start, breaks);
        if (!*start)
            return false;
    }
}

/* A tile, a slot, a class or its number, or a layer. */
static bool world_has(const wg_world *world, const char *word)
{
    for (size_t layer = 0; layer < world->layer_count; layer++)
        if (has_part(world->layers[layer].name, word))
            return true;
    for (wg_str text = 0; text < world->text_count; text++)
        if (has_part(wg_text(world, text), word))
            return true;
    return !word[strspn(word, "0123456789")];
}

static bool is_idle(const wg_scene *scene, const vocabulary *known, const char *name)
{
    const char *dot = strrchr(name, '.'), *last = dot ? dot + 1 : name;
    bool tiles = wg_has_tiles(scene->world);
    if ((dot || tiles) && wg_palette_ramp(&known->built_in, name).count > 0)
        return false;
    if (dot &&
        (strncmp(name, "land.", strlen("land.")) == 0 || wg_emblem_find(&known->emblems, last)))
        return false;
    return !((tiles || scene->params.layer) && world_has(scene->world, last));
}

bool wg_warn_of_idle_colours(wg_context *context, const wg_scene *scene, const wg_palette *usual)
{
    wg_scope scope = wg_scope_open(context);
    wg_sink list = wg_sink_to_memory(context);
    vocabulary known = {0};
    size_t listed = 0;
    for (size_t row = 0; row < scene->palette.count && listed < MOST_LISTED; row++) {
        const char *name = scene->palette.items[row].name;
        if ((row > 0 && wg_same_word(name, scene->palette.items[row - 1].name)) ||
            wg_palette_ramp(usual, name).count > 0)
            continue;
        if (known.built_in.count == 0 && !read_vocabulary(context, scene, &known))
            break;
        if (is_idle(scene, &known, name))
            wg_put_format(&list, "%s'%.40s'", listed++ ? " or " : "", name);
    }
    const char *names = wg_sink_text(&list);
    if (names && listed > 0)
        wg_warn(context, "%s: this picture has no colour named %s; see wgen-render(1)",
                scene->params.palette.name, names);
    wg_scope_close(context, scope);
    return !wg_failed(context);
}
