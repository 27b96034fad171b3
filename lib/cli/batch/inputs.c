/* The files that a batch's pipeline names, whose contents are as much a part of it as its text. */
#include "base/random.h"
#include "cli/batch/batch.h"

#include <string.h>
#include <sys/stat.h>

/* The next word as the shell would unquote it, or one character of an operator; NULL at the end. */
static const char *next_token(wg_context *context, const char **rest)
{
    static const char operators[] = "|&;<>()=\n";
    wg_sink token = wg_sink_to_memory(context);
    const char *at = *rest + strspn(*rest, " \t");
    if (!*at)
        return NULL;
    if (strchr(operators, *at))
        wg_put_char(&token, *at++);
    else
        for (char quote = 0; *at && (quote || !(strchr(operators, *at) || strchr(" \t", *at)));
             at++)
            if (quote ? *at == quote : *at == '\'' || *at == '"')
                quote = (char)(quote ? 0 : *at);
            else
                wg_put_char(&token, *at == '\\' && quote != '\'' && at[1] ? *++at : *at);
    *rest = at;
    return wg_sink_text(&token);
}

/* Calls with each file's entry, in two parts: a line's start that names it, and its digest. */
typedef bool input_visit(wg_context *context, const char *path, const char *name,
                         const char *digest, void *argument);

static bool each_input(wg_context *context, const wg_batch *batch, input_visit *visit,
                       void *argument)
{
    static const char *const before_output[] = {">", "-o", "--output", "tee", "-a", NULL};
    const char *rest = batch->pipeline, *before = "";
    for (const char *word; (word = next_token(context, &rest)); before = word) {
        struct stat status;
        wg_source file;
        if (wg_find_word(before_output, before) >= 0 || stat(word, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        wg_scope scope = wg_scope_open(context);
        wg_sink name = wg_sink_to_memory(context);
        wg_put_char(&name, '\n');
        wg_put_word(&name, word);
        wg_put_char(&name, ' ');
        const char *digest =
            wg_load_file(context, word, &file)
                ? wg_format_text(context, "%016llx",
                                 (unsigned long long)wg_digest_of(file.bytes, file.size))
                : NULL;
        if (!digest || !wg_sink_text(&name) || !visit(context, word, name.bytes, digest, argument))
            return false;
        wg_scope_close(context, scope);
    }
    return !wg_failed(context);
}

static bool put_entry(wg_context *context, const char *path, const char *name, const char *digest,
                      void *list)
{
    (void)path;
    wg_put_format(list, "%s%s", name, digest);
    return !wg_failed(context);
}

static bool same_entry(wg_context *context, const char *path, const char *name, const char *digest,
                       void *list)
{
    const char *entry = strstr(((const wg_source *)list)->bytes, name);
    return !entry || strncmp(entry + strlen(name), digest, strlen(digest)) == 0 ||
           wg_fail(context,
                   "%s has changed since the batch was begun; restore it, or use another folder",
                   path);
}

static const char *pipeline_text(wg_context *context, const wg_batch *batch)
{
    return wg_format_text(context, "# writes {seed}.%s\n%s\n", batch->params.extension,
                          batch->pipeline);
}

bool wg_batch_sign(wg_context *context, const wg_batch *batch)
{
    wg_folder folder = wg_folder_at(batch->folder);
    wg_sink list = wg_sink_to_memory(context);
    const char *text = pipeline_text(context, batch);
    return text && each_input(context, batch, put_entry, &list) &&
           folder.put(context, folder.user, ".state/inputs", list.bytes, list.size) &&
           folder.put(context, folder.user, "pipeline.sh", text, strlen(text));
}

bool wg_batch_unchanged(wg_context *context, const wg_batch *batch)
{
    const char *path = wg_format_text(context, "%s/pipeline.sh", batch->folder);
    const char *inputs = wg_format_text(context, "%s/inputs", batch->state);
    const char *text = pipeline_text(context, batch);
    wg_source before, list;
    if (!path || !inputs || !text || !wg_load_file(context, path, &before) ||
        !wg_load_file(context, inputs, &list))
        return false;
    if (strcmp(before.bytes, text) != 0)
        return wg_fail(context,
                       "the pipeline has changed since %s was begun; give the one in %s, or use "
                       "another folder",
                       batch->folder, path);
    return each_input(context, batch, same_entry, &list);
}
