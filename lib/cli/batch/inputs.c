/* What a result was made from. wgen's tools log each file that they open, however it was named;
 * what other programs read can only be told from the words of the command. */
#include "base/random.h"
#include "base/sets.h"
#include "cli/batch/batch.h"
#include "cli/file.h"
#include "cli/input_log.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

#define OPERATORS "|&;<>()=\n"
#define BLANKS " \t"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789"

/* The name after a dollar sign, which *rest then passes; NULL if there is none. */
static const char *variable_after(wg_context *context, const char **rest)
{
    bool braced = **rest == '{';
    const char *name = *rest + braced;
    size_t length = strspn(name, NAME_CHARACTERS);
    if (length == 0)
        return NULL;
    *rest = name + length + (braced && name[length] == '}');
    return wg_format_text(context, "%.*s", (int)length, name);
}

bool wg_pipeline_variables(wg_context *context, const char *pipeline, wg_text_list *names)
{
    /* These differ from run to run, and say only where things are. */
    static const char *const incidental[] = {"PWD", "TMPDIR", "WGEN_SEED", NULL};
    for (const char *at = pipeline; (at = strchr(at, '$'));) {
        at++;
        const char *name = variable_after(context, &at);
        if (name && wg_find_word(incidental, name) < 0 && !WG_PUSH(context, *names, name))
            return false;
    }
    return !wg_failed(context);
}

static void put_variable(wg_sink *word, const char **rest)
{
    const char *name = variable_after(word->context, rest);
    const char *value = name ? getenv(name) : "$";
    wg_put_text(word, value ? value : "");
}

/* The next word as the shell would unquote it, or one character of an operator; NULL at the end. */
static const char *next_token(wg_context *context, const char **rest)
{
    wg_sink token = wg_sink_to_memory(context);
    const char *at = *rest + strspn(*rest, BLANKS);
    if (!*at)
        return NULL;
    if (strchr(OPERATORS, *at)) {
        *rest = at + 1;
        return wg_format_text(context, "%c", *at);
    }
    for (char quote = 0; *at && (quote || !strchr(OPERATORS BLANKS, *at));) {
        char character = *at++;
        if (quote ? character == quote : character == '\'' || character == '"')
            quote = (char)(quote ? 0 : character);
        else if (character == '$' && quote != '\'')
            put_variable(&token, &at);
        else if (character == '\\' && quote != '\'' && *at)
            wg_put_char(&token, *at++);
        else
            wg_put_char(&token, character);
    }
    *rest = at;
    return wg_sink_text(&token);
}

static bool log_named_files(wg_context *context, const char *command, const char *log)
{
    static const char *const before_output[] = {">", "-o", "--output", "tee", "-a", NULL};
    const char *before = "";
    for (const char *word; (word = next_token(context, &command)); before = word)
        if (wg_find_word(before_output, before) < 0 && !wg_log_input(context, log, word))
            return false;
    return !wg_failed(context);
}

/* Cuts a line of a log or a record, in place, into its first word and a path. */
static bool split_line(char *line, const char **first, const char **path)
{
    *first = wg_next_word(&line);
    char *encoded = wg_next_word(&line);
    *path = encoded;
    return encoded && wg_decode_word(encoded);
}

static bool is_first_sight(wg_context *context, wg_map *seen, const char *line)
{
    uint64_t key = wg_digest_of(line, strlen(line));
    return wg_map_get(seen, key) == WG_NONE && wg_map_put(context, seen, key, 0);
}

static const char *digest_text(wg_context *context, const char *path)
{
    uint64_t digest = 0;
    if (!wg_file_digest(context, path, &digest))
        return NULL;
    return wg_format_text(context, "%016llx", (unsigned long long)digest);
}

/* A path within the working folder is kept relative, so that a project may move. */
static void put_input(wg_sink *record, const char *here, const char *path, int64_t read_as_of)
{
    if (wg_change_time(path) < 0)
        return;
    const char *digest = digest_text(record->context, path);
    bool same = digest && wg_change_time(path) == read_as_of;
    wg_put_format(record, "%s ", same ? digest : "changed");
    wg_put_word(record, strncmp(path, here, strlen(here)) == 0 ? path + strlen(here) : path);
    wg_put_char(record, '\n');
}

bool wg_put_inputs(wg_sink *record, const char *command, const char *log, int64_t started)
{
    wg_context *context = record->context;
    const char *here = wg_full_path(context, ""), *first, *path;
    wg_source source;
    wg_lines lines;
    wg_map seen = {0};
    if (!here || !log_named_files(context, command, log) || !wg_load_file(context, log, &source) ||
        !wg_lines_read(context, &source, &lines))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        int64_t changed = 0;
        if (is_first_sight(context, &seen, lines.line[i]) &&
            split_line(lines.line[i], &first, &path) &&
            wg_parse_integer(first, 0, started - 1, &changed))
            put_input(record, here, path, changed);
    }
    return !wg_failed(context);
}

typedef struct comparison {
    wg_context keeper; /* its memory outlasts each record */
    wg_map seen;
} comparison;

/* A file that has gone is no fault, since nothing new can be made from it. */
static bool compare_record(wg_context *context, const wg_batch *batch, int64_t seed,
                           comparison *job)
{
    const char *result = wg_result_path(context, batch, seed), *before, *path;
    wg_source record;
    wg_lines lines;
    if (!result || wg_entry_at(result) == WG_NO_ENTRY ||
        !wg_load_if_there(context, wg_record_path(context, batch, seed), &record) ||
        !wg_lines_read(context, &record, &lines))
        return !wg_failed(context);
    for (size_t i = 0; i < lines.count && *lines.line[i] != '{'; i++) {
        if (!is_first_sight(&job->keeper, &job->seen, lines.line[i]) ||
            !split_line(lines.line[i], &before, &path) || wg_change_time(path) < 0)
            continue;
        const char *now = digest_text(context, path);
        if (!now || strcmp(now, before) != 0)
            return wg_fail(context,
                           "%s has changed since %s was made from it; restore it, remove the "
                           "results, or use another folder",
                           path, result);
    }
    return !wg_failed(&job->keeper) || wg_pass_error(context, &job->keeper);
}

bool wg_batch_inputs_unchanged(wg_context *context, const wg_batch *batch)
{
    comparison job = {wg_context_child(context)};
    wg_seed_list seeds = {0};
    bool same = wg_batch_recorded(context, batch, &seeds);
    for (size_t i = 0; same && i < seeds.count; i++) {
        wg_scope scope = wg_scope_open(context);
        same = compare_record(context, batch, (int64_t)seeds.items[i], &job);
        wg_scope_close(context, scope);
    }
    wg_context_close(&job.keeper);
    return same;
}
