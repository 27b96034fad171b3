/* Where each world's output goes: stdout, one file, or a file for each. */
#include "base/random.h"
#include "base/sets.h"
#include "cli/file.h"
#include "cli/inside.h"
#include "cli/system.h"
#include "cli/tool.h"

#include <string.h>
#include <unistd.h>

typedef struct wg_outputs {
    wg_file file;
    wg_sink sink;
    size_t opened;
    wg_context keeper; /* its memory outlasts the scope of each world */
    wg_map paths;      /* digests of those written so far */
} wg_outputs;

bool wg_outputs_open(wg_cli *cli)
{
    wg_outputs *outputs = cli->outputs = WG_NEW(cli->context, wg_outputs, 1);
    if (!outputs)
        return false;
    wg_files_guard();
    outputs->file.descriptor = -1;
    outputs->sink = wg_sink_to(cli->context, wg_file_write, &outputs->file);
    return !wg_failed(cli->context);
}

bool wg_finish_output(wg_cli *cli)
{
    wg_sink_flush(&cli->outputs->sink);
    return wg_file_close(cli->context, &cli->outputs->file);
}

void wg_outputs_close(wg_cli *cli)
{
    wg_finish_output(cli);
    wg_context_close(&cli->outputs->keeper);
}

/* What -o may hold, to give each world a file: the seed, or one of its settings. */
typedef struct name_mark {
    const char *mark, *setting, *otherwise;
    bool is_number; /* its sign is kept, but at the start of the name */
} name_mark;

static const name_mark name_marks[] = {
    {"{seed}"},
    {"{node}", "node", "this world is not a node's level; see wgen-tiles --node"},
    {"{floor}", "floor", "this world is not a floor of a plan; see wgen-tiles --floor"},
    {"{x}", "chunk-x", "this world is no chunk or patch; see wgen-crop --chunk", true},
    {"{y}", "chunk-y", "this world is no chunk or patch; see wgen-crop --chunk", true}};

static const name_mark *mark_at(const char *text)
{
    for (size_t i = 0; i < WG_COUNT(name_marks); i++)
        if (strncmp(text, name_marks[i].mark, strlen(name_marks[i].mark)) == 0)
            return &name_marks[i];
    return NULL;
}

static bool is_file_per_world(const wg_cli *cli)
{
    for (const char *at = cli->output; at && *at; at++)
        if (mark_at(at))
            return true;
    return false;
}

/* One part of a file's name, which can neither leave the folder nor pass for an option. */
static void put_name_part(wg_sink *sink, const char *text)
{
    for (const char *at = text; *at; at++) {
        char small = wg_lower(*at);
        if ((small >= 'a' && small <= 'z') || (small >= '0' && small <= '9') || small == '_' ||
            (unsigned char)small >= 0x80 || (at > text && strchr("-+.", small)))
            wg_put_char(sink, *at);
        else
            wg_put_format(sink, "%%%02X", (unsigned char)*at);
    }
}

/* The path of a world's output, in scratch memory; NULL for stdout or on failure. */
static const char *output_path(wg_cli *cli, const wg_world *world)
{
    if (!cli->output || strcmp(cli->output, "-") == 0)
        return NULL;
    wg_sink path = wg_sink_to_memory(cli->context);
    for (const char *at = cli->output; *at;) {
        const name_mark *mark = mark_at(at);
        if (!mark) {
            wg_put_char(&path, *at++);
            continue;
        }
        const char *value = !world          ? NULL
                            : mark->setting ? wg_get(world, mark->setting)
                                            : world->seed;
        if (!value) {
            wg_set_error(cli->context, WG_BAD_INPUT, "-o cannot fill in %s: %s", mark->mark,
                         world ? mark->otherwise : "the output is not one world's");
            return NULL;
        }
        if (*value == '-' && mark->is_number && at > cli->output)
            wg_put_char(&path, *value++);
        put_name_part(&path, value);
        at += strlen(mark->mark);
    }
    return wg_sink_text(&path);
}

/* Fails if another world has gone to the same path. */
static bool claim_path(wg_cli *cli, const char *path)
{
    wg_outputs *outputs = cli->outputs;
    uint64_t key = wg_digest_of(path, strlen(path));
    if (wg_map_get(&outputs->paths, key) != WG_NONE)
        return wg_fail(cli->context,
                       "a second world would go to %s; name the files by {seed}, {node}, "
                       "{floor}, or {x} and {y}, whichever differs",
                       path);
    return wg_map_put(&outputs->keeper, &outputs->paths, key, 0) ||
           wg_pass_error(cli->context, &outputs->keeper);
}

static bool open_own_file(wg_cli *cli, const wg_world *world)
{
    const char *path = wg_finish_output(cli) ? output_path(cli, world) : NULL;
    return path && claim_path(cli, path) && wg_make_parents(cli->context, path) &&
           wg_file_open(cli->context, path, &cli->outputs->file);
}

static bool open_shared_file(wg_cli *cli, unsigned flags)
{
    if (cli->outputs->opened == 0)
        return wg_file_open(cli->context, cli->output ? cli->output : "-", &cli->outputs->file);
    return !(flags & WG_OUTPUT_SINGLE) ||
           wg_fail(cli->context,
                   "this format holds one world, but the input has more; put {seed}, "
                   "{node} or {floor} in the name after -o, or pick one with wgen-cat");
}

wg_sink *wg_open_output(wg_cli *cli, const wg_world *world, unsigned flags)
{
    if (!(is_file_per_world(cli) ? open_own_file(cli, world) : open_shared_file(cli, flags)))
        return NULL;
    cli->outputs->opened++;
    if (flags & WG_OUTPUT_BINARY && wg_is_terminal(cli->outputs->file.descriptor)) {
        wg_set_error(cli->context, WG_USAGE,
                     "the output is binary, so give -o FILE or a pipe, as in: %s",
                     cli->command->example);
        return NULL;
    }
    return &cli->outputs->sink;
}

bool wg_output_is_terminal(const wg_cli *cli)
{
    return (!cli->output || strcmp(cli->output, "-") == 0) && wg_is_terminal(STDOUT_FILENO);
}

const char *wg_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

const char *wg_output_extension(const wg_cli *cli)
{
    return wg_extension(cli->output ? cli->output : "");
}

static bool put_file(wg_context *context, void *user, const char *path, const void *bytes,
                     size_t size)
{
    (void)user;
    return wg_make_parents(context, path) && wg_file_put(context, path, bytes, size);
}

bool wg_emit_format(wg_cli *cli, const wg_export *format, const void *params,
                    const wg_reading *reading)
{
    wg_context *context = cli->context;
    const char *path = output_path(cli, reading->world);
    wg_output output;
    if (wg_failed(context) ||
        !wg_output_at(context, format, path && !wg_names_device(path) ? path : NULL,
                      (wg_folder){put_file}, &output))
        return false;
    output.more = reading->more && !is_file_per_world(cli);
    if (path && wg_fills_mark(format, path)) {
        wg_sink unused = wg_sink_to_memory(context);
        return claim_path(cli, path) && format->write(&unused, reading->world, params, &output);
    }
    wg_sink *sink = wg_open_output(cli, reading->world,
                                   (format->binary ? WG_OUTPUT_BINARY : 0) |
                                       (format->several ? 0 : WG_OUTPUT_SINGLE));
    return sink && format->write(sink, reading->world, params, &output) && wg_sink_flush(sink);
}

static bool put_in_folder(wg_context *context, void *folder, const char *name, const void *bytes,
                          size_t size)
{
    wg_scope scope = wg_scope_open(context);
    const char *path =
        wg_format_text(context, "%s/%s", *(char *)folder ? (char *)folder : ".", name);
    if (path)
        put_file(context, NULL, path, bytes, size);
    wg_scope_close(context, scope);
    return !wg_failed(context);
}

wg_folder wg_folder_at(const char *path)
{
    return (wg_folder){put_in_folder, (void *)path};
}

bool wg_emit_world(wg_cli *cli, const wg_world *world, wg_stream_form form, bool more)
{
    static const char *const pictures[] = {"png", "ppm", "svg", NULL};
    /* By name, so that a stage's tool links none of the formats. */
    static const char *const exports[] = {"csv",  "dot",   "geojson",  "glb", "gv",
                                          "json", "jsonl", "markdown", "md",  "r16",
                                          "tif",  "tiff",  "tmj",      NULL};
    const char *extension = wg_output_extension(cli);
    const char *next_step = wg_find_word(pictures, extension) >= 0  ? "wgen-render"
                            : wg_find_word(exports, extension) >= 0 ? "wgen-export"
                            : wg_same_word(extension, "gz")         ? "gzip"
                                                                    : NULL;
    if (next_step)
        return wg_fail_usage(cli->context,
                             "this tool writes a wgen stream; for a .%s file, pipe it "
                             "to %s",
                             extension, next_step);
    if (cli->text || cli->binary)
        form = cli->text ? WG_TEXT : WG_BINARY;
    else if (wg_same_word(extension, "txt") || wg_same_word(extension, "bin"))
        form = wg_same_word(extension, "txt") ? WG_TEXT : WG_BINARY;
    wg_sink *sink = wg_open_output(cli, world, form == WG_BINARY ? WG_OUTPUT_BINARY : 0);
    return sink && wg_write_world(sink, world, form, more && !is_file_per_world(cli)) &&
           (!is_file_per_world(cli) || wg_finish_output(cli));
}
