/* Each line is a call of the public library on the world so far: a stage or a format, and options,
 * parted by blanks. A call gives a world or bytes, or else a message, and never both. */
#include "import.h"
#include "wgen.h"

enum { MOST_CALLS = 6, MOST_WORDS = 16, MOST_REPORTS = 400 };

/* Options may rightly ask for hours of work. */
static int give_up_soon(void *reports, const char *activity, uint64_t done, uint64_t total)
{
    if (!activity || (total > 0 && done > total))
        abort();
    return ++*(int *)reports > MOST_REPORTS;
}

static int find_nothing(void *user, const char *name, wgen_sink *sink, void *sink_user)
{
    return user || name || sink || sink_user;
}

static void make_call(wgen_context *context, char *line, wgen_world **world)
{
    const char *words[MOST_WORDS + 2] = {0};
    char *rest = NULL;
    wgen_world *made = NULL;
    for (size_t i = 0; i < MOST_WORDS; i++)
        words[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
    if (!words[0])
        return;
    bool runs = words[0][0] != '>';
    /* Without a seed, a finding could not be had again. */
    const char *seeded[MOST_WORDS + 4] = {"seed", "7"};
    memcpy(seeded + 2, words + 1, sizeof words - sizeof *words);
    wgen_status status = runs ? wgen_run(context, words[0], seeded, *world, &made)
                              : wgen_write(context, *world, words[0] + 1, words + 1, NULL, NULL);
    if ((status == WGEN_OK) == (*wgen_message(context) != 0) || !made != (!runs || status) ||
        strstr(wgen_message(context), "a bug in wgen"))
        abort();
    if (made) {
        wgen_release(*world);
        *world = made;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int reports = 0;
    wgen_context *context = wgen_open(&(wgen_host){
        &reports, fuzz_resize, 1, .progress = give_up_soon, .read_file = find_nothing});
    char *text = strndup((const char *)data, size), *rest = text, *line;
    wgen_world *world = NULL;
    for (int calls = 0; calls < MOST_CALLS && (line = strsep(&rest, "\n")); calls++, reports = 0)
        make_call(context, line, &world);
    wgen_close(context);
    wgen_release(world);
    free(text);
    return 0;
}
