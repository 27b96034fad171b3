/* A few calls of the public library, each on the world that the last one gave. A call gives a world
 * that keeps its promises, or bytes, or else a message; and it leaves its input as it was. Any call
 * may be cancelled or starved. With SHOW_CALLS in the environment, it prints them. */
#include "base/random.h"
#include "options.h"
#include "sound.h"
#include "wgen.h"

/* Options may rightly ask for hours of work, so each call has an allowance. */
enum { MOST_CALLS = 6, MOST_REPORTS = 200, MOST_BLOCKS = 4000, MOST_BYTES = 4 << 20, SEEDS = 16 };

typedef struct caller {
    choices from;
    wgen_context *context;
    wgen_world *world;           /* or NULL */
    uint64_t lineage;            /* a hash of the calls that made it */
    long reports, blocks, bytes; /* that are left */
} caller;

static int count_report(void *user, const char *activity, uint64_t done, uint64_t total)
{
    if (!activity || (total > 0 && done > total))
        abort();
    return --((caller *)user)->reports < 0;
}

static void *count_memory(void *user, void *memory, size_t size)
{
    caller *self = user;
    if (size == 0)
        free(memory);
    if (size == 0 || --self->blocks < 0 || size > (size_t)self->bytes)
        return NULL;
    self->bytes -= (long)size;
    return realloc(memory, size);
}

static int find_nothing(void *user, const char *name, wgen_sink *sink, void *sink_user)
{
    return user || name || sink || sink_user;
}

static bool succeeds(const caller *self, const char *name, const char *const *options,
                     wgen_status status)
{
    const char *message = wgen_message(self->context);
    bool wrong = (status == WGEN_OK) == (*message != 0) || status == WGEN_BROKEN ||
                 strstr(message, "a bug in wgen");
    if (wrong || getenv("SHOW_CALLS")) {
        fputs(name, stderr);
        for (; options && *options; options++)
            fprintf(stderr, " '%s'", *options);
        fprintf(stderr, ": %s\n", status ? message : "done");
    }
    if (wrong)
        abort();
    return status == WGEN_OK;
}

static void adopt(caller *self, wgen_world *made)
{
    wgen_release(self->world);
    self->world = made;
}

/* An input differs little from earlier ones, so most of its calls have been made before. Those are
 * not made again: this keeps the streams of the worlds that they gave. */
typedef struct outcome {
    uint64_t call;
    wg_context memory;
    wg_sink stream;
} outcome;

/* The place for the call's outcome; or NULL if that is known, and then its world is adopted. */
static outcome *first_time(caller *self, const char *name, const char *const *options)
{
    static outcome known[1 << 13];
    uint64_t call =
        wg_seed_item(wg_seed_name(self->lineage, name), self->reports << 16 | self->blocks);
    for (; options && *options; options++)
        call = wg_seed_name(call, *options);
    outcome *place = &known[call % WG_COUNT(known)];
    if (place->call != call) {
        wg_context_close(&place->memory);
        *place = (outcome){call, wg_context_open()};
        return place;
    }
    if (place->stream.bytes) {
        wg_context reader = wg_context_open();
        adopt(self, (wgen_world *)read_back(&reader, &place->stream));
        self->lineage = call;
        wg_context_close(&reader);
    }
    return NULL;
}

static void remember_world(caller *self, outcome *place)
{
    place->stream = wg_sink_to_memory(&place->memory);
    insist(&place->memory,
           wg_write_world(&place->stream, (const wg_world *)self->world, WG_BINARY, false));
    self->lineage = place->call;
}

/* Outside the allowance. */
static uint64_t hash_of(const wgen_world *world)
{
    wg_context context = wg_context_open();
    uint64_t hash = 0;
    insist(&context, !world || wg_world_hash(&context, (const wg_world *)world, &hash));
    wg_context_close(&context);
    return hash;
}

/* Most often one that suits the world, since a refusal for that is soon known. */
static const wg_stage *draw_stage(caller *self)
{
    const wg_stage *fit[64] = {&wg_edit_stage};
    size_t count = 0;
    bool any = choose(&self->from, 8) == 7;
    for (const wg_stage *const *stage = wg_stages; *stage; stage++)
        if (any ||
            (self->world ? wgen_suits(self->world, (*stage)->definition.name) : (*stage)->starts))
            fit[count++] = *stage;
    return fit[choose(&self->from, count)];
}

static void run_stage(caller *self)
{
    const wg_stage *stage = draw_stage(self);
    const char *name = stage->definition.name;
    option_list list = {0};
    wgen_world *const *made;
    size_t count;
    /* Without a seed, a finding could not be had again. */
    snprintf(add_option(&list, "seed", ""), VALUE_SIZE, "%zu", choose(&self->from, SEEDS));
    for (const char *const *small = small_options(stage, (const wg_world *)self->world);
         *small && stage != &wg_edit_stage; small += 2)
        add_option(&list, small[0], small[1]);
    draw_options(&self->from, stage->definition.options, &list);
    outcome *place = first_time(self, name, list.words);
    if (!place)
        return;
    uint64_t hash = hash_of(self->world);
    bool done = succeeds(self, name, list.words,
                         wgen_run_all(self->context, name, list.words, self->world, &made, &count));
    if (done != (made != NULL) || hash != hash_of(self->world))
        abort();
    for (size_t i = 0; made && i < count; i++)
        adopt(self, made[i]);
    if (count == 0)
        return;
    remember_world(self, place);
    succeeds(self, "check", NULL, wgen_check(self->context, self->world, NULL, NULL));
}

static void write_format(caller *self)
{
    const wg_export *const *formats = choose(&self->from, 2) ? wg_renders : wg_exports;
    size_t count = 1;
    option_list list = {0};
    while (formats[count])
        count++;
    const wg_definition *format = &formats[choose(&self->from, count)]->definition;
    for (size_t i = 0; i < WG_COUNT(small_outputs); i++)
        if (wg_option_find(format->options, small_outputs[i][0]))
            add_option(&list, small_outputs[i][0], small_outputs[i][1]);
    draw_options(&self->from, format->options, &list);
    if (first_time(self, format->name, list.words))
        succeeds(
            self, format->name, list.words,
            wgen_write(self->context, self->world, wg_word_of(format), list.words, NULL, NULL));
}

/* The last call's result is the next one's argument. */
static void write_and_read(caller *self)
{
    const char *form = choose(&self->from, 2) ? "text" : "binary";
    wgen_world *again;
    size_t size;
    if (!first_time(self, form, NULL) ||
        !succeeds(self, form, NULL, wgen_write(self->context, self->world, form, NULL, NULL, NULL)))
        return;
    const char *bytes = wgen_result(self->context, 0, NULL, &size);
    wgen_status status = wgen_read(self->context, bytes, size, &again);
    if (!succeeds(self, "read", NULL, status) && status != WGEN_CANCELLED &&
        status != WGEN_NO_MEMORY)
        abort();
    if (again && hash_of(again) != hash_of(self->world))
        abort();
    if (again)
        adopt(self, again);
}

static void describe(caller *self)
{
    if (!first_time(self, "info", NULL))
        return;
    succeeds(self, "info", NULL, wgen_info(self->context, self->world));
    succeeds(self, "history", NULL, wgen_history(self->context, self->world));
}

/* The next call runs out soon, and leaves the context fit for the one after. */
static void run_short(caller *self)
{
    long *allowance = choose(&self->from, 2) ? &self->reports : &self->blocks;
    *allowance = (long)choose(&self->from, 256);
    (choose(&self->from, 2) ? write_format : run_stage)(self);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const calls[])(caller *) = {run_stage,      run_stage, write_format, write_format,
                                              write_and_read, describe,  run_short};
    caller self = {{data, size}, .blocks = MOST_BLOCKS, MOST_BYTES};
    size_t recipe = self.lineage = choose(&self.from, WG_COUNT(recipes) + 1);
    wg_context reader = wg_context_open();
    self.world = recipe < WG_COUNT(recipes) ? (wgen_world *)sound_world(&reader, recipe) : NULL;
    wg_context_close(&reader);
    self.context = wgen_open(
        &(wgen_host){&self, count_memory, 1, .progress = count_report, .read_file = find_nothing});
    for (int count = 0; count < MOST_CALLS && self.from.left > 0; count++) {
        self.reports = MOST_REPORTS, self.blocks = MOST_BLOCKS, self.bytes = MOST_BYTES;
        calls[choose(&self.from, WG_COUNT(calls))](&self);
    }
    wgen_close(self.context);
    wgen_release(self.world);
    return 0;
}
