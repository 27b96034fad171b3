/* Tiny sound worlds of every kind, from which a fuzzer starts, and options that keep work small. */
#ifndef WG_FUZZ_SOUND_H
#define WG_FUZZ_SOUND_H

#include "fuzz.h"
#include "stage/stage.h"
#include "world/stream.h"

#include <stdio.h>

enum { MOST_STEPS = 9, MOST_WORDS = 8 };

typedef struct step {
    const wg_stage *stage;
    const char *options[MOST_WORDS];
} step;

static const step sphere = {&wg_sphere_stage, {"size", "8"}}, plates = {&wg_plates_stage},
                  climate = {&wg_climate_stage}, rivers = {&wg_rivers_stage},
                  crop = {&wg_crop_stage, {"size", "9"}},
                  nodes = {&wg_nodes_stage, {"count", "12"}}, prune = {&wg_prune_stage},
                  join = {&wg_connect_stage, {"locks", "1"}},
                  realms = {&wg_realms_stage, {"years", "20"}},
                  pin = {&wg_edit_stage,
                         {"expression", "set node 1 name Home", "expression",
                          "level 1 paint 9 9 floor"}},
                  cut = {&wg_edit_stage, {"expression", "remove node 3"}},
                  plan = {&wg_plan_stage, {"rooms", "6"}}, rooms = {&wg_tiles_stage},
                  level = {&wg_tiles_stage, {"node", "1", "size", "32"}},
                  shore = {&wg_tiles_stage, {"kit", "shore", "size", "32"}},
                  town = {&wg_tiles_stage, {"kit", "town", "people", "20"}};

static const step *const recipes[][MOST_STEPS] = {
    {&nodes, &prune, &join},
    {&nodes, &prune, &join, &level},
    {&shore},
    {&town},
    {&plan},
    {&plan, &rooms},
    {&sphere},
    {&sphere, &plates, &climate, &rivers, &nodes, &prune, &join, &realms},
    {&sphere, &climate, &rivers, &crop},
    {&nodes},
    {&nodes, &prune, &join, &realms, &pin}};

/* A stage that has none here runs with its defaults. `world` may be NULL. */
static inline const char *const *small_options(const wg_stage *stage, const wg_world *world)
{
    static const step *const small[] = {&sphere, &crop, &nodes, &join,
                                        &realms, &cut,  &plan,  &level};
    if (stage == &wg_tiles_stage && !(world && wg_table_find(world, "node")))
        return world ? rooms.options : shore.options + 2;
    for (size_t i = 0; i < WG_COUNT(small); i++)
        if (small[i]->stage == stage && !(world && stage == &wg_sphere_stage))
            return small[i]->options;
    return rooms.options;
}

/* For those formats that have them. */
static const char *const small_outputs[][2] = {
    {"width", "32"}, {"detail", "4"}, {"tile-size", "2"}};

static inline void insist(const wg_context *context, bool holds)
{
    if (!holds) {
        fprintf(stderr, "unexpected: %s\n", context->message);
        abort();
    }
}

static inline wg_world *read_back(wg_context *context, const wg_sink *written)
{
    wg_source bytes = {"world", written->bytes, written->size, false};
    wg_reader *reader = wg_reader_open(context, "world", wg_fill_from_source, &bytes);
    wg_reading reading = {0};
    if (reader)
        wg_read_world(context, reader, &reading);
    wg_reader_close(reader);
    insist(context, reading.world);
    return reading.world;
}

/* A recipe's world, which is made once and kept as a stream. */
static inline wg_world *sound_world(wg_context *context, size_t recipe)
{
    static wg_context keeper = {.jobs = 1};
    static wg_sink kept[WG_COUNT(recipes)];
    if (!kept[recipe].bytes) {
        wg_world *world = NULL;
        for (const step *const *next = recipes[recipe]; *next; next++) {
            const char *options[MOST_WORDS + 2] = {"seed", "7"};
            memcpy(options + 2, (*next)->options, sizeof(*next)->options);
            wg_world *made = wg_run_stage(&keeper, (*next)->stage, options, world);
            insist(&keeper, made);
            wg_world_free(world);
            world = made;
        }
        kept[recipe] = wg_sink_to_memory(&keeper);
        insist(&keeper, wg_write_world(&kept[recipe], world, WG_BINARY, false));
        wg_world_free(world);
    }
    return read_back(context, &kept[recipe]);
}

#endif
