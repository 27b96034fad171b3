#include "cli/chunks.h"

#include "stage/stage.h"

#include <math.h>
#include <string.h>

#define FURTHEST_CHUNK 1e9

static const char *const place_names[] = {"chunk-x", "chunk-y"};

bool wg_hold_chunk(wg_cli *cli, const wg_export *format, wg_reading *reading, wg_held_chunks *held)
{
    wg_world *world = reading->world;
    if (!format->share || !wg_get(world, "lattice"))
        return true;
    const wg_option *option = wg_option_find(format->definition.options, "layer");
    const char *wanted = option ? wg_option_text(cli->context, option, cli->params) : NULL;
    wanted = wanted ? wanted : "height";
    bool known = wg_layer_find(world, wanted); /* else the error will list them all */
    for (size_t i = world->layer_count; known && i-- > 0;) {
        const char *name = world->layers[i].name;
        if (strcmp(name, "height") != 0 && strcmp(name, wanted) != 0)
            wg_drop(world, wg_format_text(cli->context, "layer:%s", name));
    }
    wg_drop(world, "table:scatter");
    if (!WG_PUSH(&held->keeper, held->worlds, world))
        return wg_pass_error(cli->context, &held->keeper);
    reading->world = NULL;
    return !wg_failed(cli->context);
}

/* land.png becomes land_x0_y0.png and so on, from the north-west, as Unreal's tiled import wants.
 */
static bool name_as_tiles(wg_cli *cli, const wg_held_chunks *held)
{
    wg_context *context = cli->context;
    if (!cli->output || !strcmp(cli->output, "-") || strchr(cli->output, '{'))
        return true;
    double *place = WG_NEW(context, double, held->worlds.count);
    for (size_t axis = 0; place && axis < WG_COUNT(place_names); axis++) {
        double least = HUGE_VAL;
        for (size_t i = 0; i < held->worlds.count; i++) {
            wg_get_number(context, held->worlds.items[i], place_names[axis], -FURTHEST_CHUNK,
                          FURTHEST_CHUNK, &place[i]);
            least = fmin(least, place[i]);
        }
        for (size_t i = 0; i < held->worlds.count; i++)
            wg_set_number(context, held->worlds.items[i], place_names[axis], place[i] - least);
    }
    const char *extension = wg_output_extension(cli);
    int stem = (int)(strlen(cli->output) - strlen(extension)) - (*extension != '\0');
    const char *name =
        wg_format_text(context, "%.*s_x{x}_y{y}%s", stem, cli->output, cli->output + stem);
    cli->output = name ? name : cli->output;
    return !wg_failed(context);
}

bool wg_release_chunks(wg_cli *cli, const wg_export *format, wg_held_chunks *held)
{
    wg_context *context = cli->context;
    bool fine = !wg_failed(context) &&
                (held->worlds.count < 2 ||
                 (format->share(context, held->worlds.items, held->worlds.count, cli->params) &&
                  name_as_tiles(cli, held)));
    for (size_t i = 0; i < held->worlds.count; i++) {
        wg_scope scope = wg_scope_open(context);
        fine = fine && wg_emit_format(cli, format, cli->params,
                                      &(wg_reading){.world = held->worlds.items[i]});
        wg_scope_close(context, scope);
    }
    for (size_t i = 0; i < held->worlds.count; i++)
        wg_world_free(held->worlds.items[i]);
    wg_context_close(&held->keeper);
    return fine;
}
