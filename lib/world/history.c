/* History lines, and the pipeline that they stand for. */
#include "base/source.h"
#include "world/stream.h"

#include <string.h>

#define EMPTY_ARGUMENT "''"

void wg_put_argument(wg_sink *sink, const char *text)
{
    if (!*text)
        wg_put_text(sink, EMPTY_ARGUMENT);
    else if (strcmp(text, EMPTY_ARGUMENT) == 0)
        wg_put_text(sink, "%27%27");
    else if (strcmp(text, "-") == 0)
        wg_put_char(sink, '-');
    else
        wg_put_word(sink, text);
}

/* The first line of history, made to name the seed; NULL on failure. An import's seed is 0
 * unless it says otherwise. */
static const char *seeded_first_line(wg_context *context, const wg_world *world, const char *seed)
{
    static const char importer[] = "wgen-import ";
    const char *first = world->history[0];
    if (strstr(first, " --seed ") ||
        (strncmp(first, importer, strlen(importer)) == 0 && strcmp(seed, "0") == 0))
        return first;
    wg_sink line = wg_sink_to_memory(context);
    wg_put_format(&line, "%s --seed ", first);
    wg_put_argument(&line, seed);
    return wg_sink_text(&line);
}

bool wg_history_pin_seed(wg_context *context, wg_world *world, const char *seed)
{
    if (world->history_count == 0)
        return true;
    const char *line = seeded_first_line(context, world, seed);
    if (line)
        world->history[0] = wg_text(world, wg_intern(context, world, line));
    return !wg_failed(context);
}

static void put_command(wg_sink *sink, const char *line)
{
    char *rest = line ? wg_copy_text(sink->context, line) : NULL;
    const char *gap = "";
    for (char *word; rest && (word = wg_next_word(&rest)); gap = " ") {
        if (strcmp(word, EMPTY_ARGUMENT) == 0)
            *word = '\0';
        else if (strcmp(word, "-") != 0)
            wg_decode_word(word);
        wg_put_text(sink, gap);
        wg_put_shell(sink, word);
    }
}

void wg_put_pipeline(wg_sink *sink, const wg_world *world)
{
    if (world->history_count > 0)
        put_command(sink, seeded_first_line(sink->context, world, world->seed));
    for (size_t i = 1; i < world->history_count; i++) {
        wg_put_text(sink, " | ");
        put_command(sink, world->history[i]);
    }
}
