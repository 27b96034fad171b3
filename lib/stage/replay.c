#include "stage/replay.h"

#include "base/random.h"
#include "world/stream.h"

#include <string.h>

static const wg_stage *stage_of_command(const char *command)
{
    static const char prefix[] = "wgen-";
    if (!command || strncmp(command, prefix, strlen(prefix)) != 0)
        return NULL;
    for (const wg_stage *const *stage = wg_stages; *stage; stage++)
        if (strcmp((*stage)->definition.name, command + strlen(prefix)) == 0)
            return *stage;
    return NULL;
}

static const char *next_value(char **rest)
{
    char *word = wg_next_word(rest);
    if (!word || strcmp(word, "-") == 0)
        return word;
    return strcmp(word, "''") == 0 ? "" : wg_decode_word(word) ? word : NULL;
}

/* `seed` serves if the line names none; it may be NULL. */
static bool read_step(wg_context *context, const char *line, const char *seed, wg_replay_step *step)
{
    char *rest = wg_copy_text(context, line);
    step->stage = rest ? stage_of_command(wg_next_word(&rest)) : NULL;
    for (const char *name; step->stage && (name = wg_next_word(&rest));) {
        if (strcmp(name, "-") == 0)
            continue;
        name += strspn(name, "-");
        const wg_option *option = wg_option_find(step->stage->definition.options, name);
        const char *value = option && option->kind == WG_OPTION_FLAG ? "yes" : next_value(&rest);
        if (!value || !WG_PUSH(context, step->options, name) ||
            !WG_PUSH(context, step->options, value))
            return false;
        seed = strcmp(name, "seed") == 0 ? NULL : seed;
    }
    return step->stage &&
           (!seed ||
            (WG_PUSH(context, step->options, "seed") && WG_PUSH(context, step->options, seed))) &&
           WG_PUSH(context, step->options, NULL);
}

static bool refuse_file(wg_context *context, void *user, wg_source *source)
{
    (void)user;
    return wg_fail(context, "%s is not at hand", source->name);
}

static bool add_to_digest(wg_context *context, void *digest, const void *bytes, size_t size)
{
    (void)context;
    wg_digest_add(digest, bytes, size);
    return true;
}

static uint64_t digest_of_stream(wg_context *context, const wg_world *world)
{
    wg_digest digest = {0};
    wg_sink sink = wg_sink_to(context, add_to_digest, &digest);
    wg_write_world(&sink, world, WG_BINARY, false);
    return wg_digest_value(&digest);
}

static bool remakes(wg_context *trial, const wg_replay *replay, const wg_world *world,
                    size_t most_bytes)
{
    wg_world *made = NULL;
    bool sound = true;
    for (size_t i = 0; sound && i < replay->count; i++) {
        wg_world *input = made;
        made = wg_run_stage(trial, replay->steps[i].stage, replay->steps[i].options.items, input);
        wg_world_free(input);
        sound = made && wg_world_bytes(made) <= most_bytes;
    }
    sound = sound && made && digest_of_stream(trial, made) == digest_of_stream(trial, world) &&
            !wg_failed(trial);
    wg_world_free(made);
    return sound;
}

bool wg_replay_find(wg_context *context, const wg_world *world, size_t most_bytes,
                    wg_replay *replay)
{
    wg_replay found = {WG_NEW(context, wg_replay_step, world->history_count + 1),
                       world->history_count};
    *replay = (wg_replay){0};
    for (size_t i = 0; i < found.count; i++)
        if (!found.steps ||
            !read_step(context, world->history[i], i ? NULL : world->seed, &found.steps[i]))
            return !wg_failed(context);
    wg_context trial = wg_context_child(context);
    trial.jobs = context->jobs;
    trial.host.observer.tell = NULL;
    trial.host.files.read = refuse_file;
    if (remakes(&trial, &found, world, most_bytes))
        *replay = found;
    else if (trial.status == WG_CANCELLED)
        (void)wg_pass_error(context, &trial);
    wg_context_close(&trial);
    return !wg_failed(context);
}
