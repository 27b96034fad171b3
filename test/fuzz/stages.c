/* A sound world, made absurd, goes into a stage: it must fail with a message, or give a world that
 * a reader accepts. The input's first bytes pick the world and the stage, and the rest the edits.
 */
#include "absurd.h"
#include "check/check.h"
#include "fuzz.h"
#include "stage/stage.h"
#include "world/stream.h"

enum { MOST_EDIT_BYTES = 64, MOST_STEPS = 8, MOST_WORDS = 8 };

typedef struct step {
    const wg_stage *stage;
    const char *options[MOST_WORDS];
} step;

static const step sphere = {&wg_sphere_stage, {"size", "8"}}, plates = {&wg_plates_stage},
                  climate = {&wg_climate_stage}, rivers = {&wg_rivers_stage},
                  crop = {&wg_crop_stage, {"size", "9"}},
                  nodes = {&wg_nodes_stage, {"count", "12"}}, prune = {&wg_prune_stage},
                  join = {&wg_connect_stage, {"locks", "1"}},
                  plan = {&wg_plan_stage, {"rooms", "6"}}, rooms = {&wg_tiles_stage},
                  level = {&wg_tiles_stage, {"node", "1", "size", "32"}},
                  shore = {&wg_tiles_stage, {"kit", "shore", "size", "32"}},
                  town = {&wg_tiles_stage, {"kit", "town", "people", "20"}},
                  coast = {&wg_coast_stage};

static const step *const recipes[][MOST_STEPS] = {
    {&nodes, &prune, &join},
    {&nodes, &prune, &join, &level},
    {&shore},
    {&town},
    {&plan},
    {&plan, &rooms},
    {&sphere},
    {&sphere, &plates, &climate, &rivers, &nodes, &prune, &join},
    {&sphere, &climate, &rivers, &crop}};

/* The options that keep a stage small; one that has none here runs with its defaults. */
static const char *const *options_for(const wg_stage *stage, const wg_world *world)
{
    static const step *const small[] = {&sphere, &crop, &nodes, &join, &level};
    for (size_t i = 0; i < WG_COUNT(small); i++)
        if (small[i]->stage == stage && world->space.kind != WG_PLAN)
            return small[i]->options;
    return coast.options;
}

static wg_world *read_back(wg_context *context, const wg_sink *written)
{
    wg_source bytes = {"world", written->bytes, written->size, false};
    wg_reader *reader = wg_reader_open(context, "world", wg_fill_from_source, &bytes);
    wg_reading reading = {0};
    if (reader)
        wg_read_world(context, reader, &reading);
    wg_reader_close(reader);
    return reading.world;
}

static void insist(const wg_context *context, bool holds)
{
    if (!holds) {
        fprintf(stderr, "unexpected: %s\n", context->message);
        abort();
    }
}

/* A recipe's world, which is made once and kept as a stream. */
static wg_world *sound_world(wg_context *context, size_t recipe)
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

static void run_stage(wg_context *context, const wg_stage *stage, const wg_world *world)
{
    wg_world *made = wg_run_stage(context, stage, options_for(stage, world), world), *again = NULL;
    wg_sink sink = wg_sink_to_memory(context);
    insist(context, !made == wg_failed(context));
    if (made && wg_write_world(&sink, made, WG_BINARY, false))
        insist(context, (again = read_back(context, &sink)));
    wg_world_free(again);
    wg_world_free(made);
}

static bool discard_file(wg_context *context, void *user, const char *name, const void *bytes,
                         size_t size)
{
    return context && !user && name && (bytes || size == 0);
}

static void write_format(wg_context *context, const wg_export *format, const wg_world *world)
{
    static const char *const small[][2] = {{"width", "64"}, {"detail", "4"}, {"tile-size", "2"}};
    wg_sink sink = wg_sink_to_memory(context);
    wg_output output = {".", NULL, {discard_file}, .format = format};
    wg_request request;
    if ((format->suits && !format->suits(world)) ||
        !wg_request_open(context, &format->definition, &request))
        return;
    for (size_t i = 0; i < WG_COUNT(small); i++)
        if (wg_option_find(format->definition.options, small[i][0]))
            wg_request_read(context, &request, WG_WORDS(small[i][0], small[i][1]));
    if (!wg_failed(context) && wg_request_settle(context, &request, true))
        insist(context, format->write(&sink, world, request.params, &output) || wg_failed(context));
}

static void inspect(wg_context *context, const wg_world *world)
{
    wg_sink sink = wg_sink_to_memory(context);
    size_t broken = 0;
    bool done = wg_check_world(context, world, NULL, NULL, &sink, &broken) &&
                wg_describe_world(context, world, &(wg_facts){&sink, .json = true});
    insist(context, done != wg_failed(context));
}

/* Counts through the stages and then the formats; past the last, the world is checked. */
static void use_world(wg_context *context, size_t use, const wg_world *world)
{
    const wg_export *const *const lists[] = {wg_exports, wg_renders};
    for (const wg_stage *const *stage = wg_stages; *stage; stage++)
        if (use-- == 0) {
            run_stage(context, *stage, world);
            return;
        }
    for (size_t i = 0; i < WG_COUNT(lists); i++)
        for (const wg_export *const *format = lists[i]; *format; format++)
            if (use-- == 0) {
                write_format(context, *format, world);
                return;
            }
    inspect(context, world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { USES = 48 };
    wg_context context = wg_context_open();
    choices from = {data, WG_MIN(size, (size_t)MOST_EDIT_BYTES)};
    wg_world *world = sound_world(&context, choose(&from, WG_COUNT(recipes)));
    size_t use = choose(&from, USES);
    insist(&context, world);
    make_absurd(&context, &from, world);
    if (wg_world_validate(&context, world))
        use_world(&context, use, world);
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
