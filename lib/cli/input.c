/* Streams and users' files, from operands or stdin. */
#include "base/random.h"
#include "cli/file.h"
#include "cli/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HASH_DIGITS = 16, READ_BYTES = 1 << 16, MAX_FILE_GIB = 2 };

static bool is_stdin(const char *path)
{
    return strcmp(path, "-") == 0;
}

static int open_input(wg_context *context, const char *path)
{
    if (!is_stdin(path) && !wg_log_input(context, NULL, path))
        return -1;
    int descriptor = is_stdin(path) ? STDIN_FILENO : open(path, O_RDONLY);
    if (descriptor < 0)
        wg_set_error(context, WG_FAILED, "cannot open %s: %s", path, strerror(errno));
    return descriptor;
}

static void close_input(int descriptor)
{
    if (descriptor > STDIN_FILENO)
        close(descriptor);
}

static bool read_some(wg_context *context, void *descriptor, void *bytes, size_t size, size_t *got)
{
    ssize_t count;
    while ((count = read(*(int *)descriptor, bytes, size)) < 0)
        if (!wg_wait_to_retry(*(int *)descriptor))
            return wg_fail(context, "cannot read: %s", strerror(errno));
    *got = (size_t)count;
    return true;
}

static bool refuse_terminal(const wg_cli *cli, const char *path)
{
    return !is_stdin(path) || !isatty(STDIN_FILENO) ||
           wg_fail_usage(cli->context, "give a file or a pipe to read, as in: %s",
                         cli->command->example);
}

bool wg_each_world_of(wg_cli *cli, const char *path, wg_visit *visit, void *argument)
{
    wg_context *context = cli->context;
    int descriptor = refuse_terminal(cli, path) ? open_input(context, path) : -1;
    if (descriptor < 0)
        return false;
    wg_reader *reader =
        wg_reader_open(context, is_stdin(path) ? "stdin" : path, read_some, &descriptor);
    bool going = reader != NULL;
    for (wg_reading reading = {.more = true}; going && reading.more;) {
        wg_scope scope = wg_scope_open(context);
        going = wg_read_world(context, reader, &reading);
        wg_reading visited = reading;
        visited.more |= cli->more_files;
        going = going && visit(cli, &visited, argument) && !wg_failed(context);
        wg_world_free(visited.world);
        wg_scope_close(context, scope);
    }
    wg_reader_close(reader);
    close_input(descriptor);
    return going;
}

bool wg_each_world(wg_cli *cli, wg_visit *visit, void *argument)
{
    for (int i = 0; i < WG_MAX(cli->operand_count, 1); i++) {
        cli->more_files = i + 1 < cli->operand_count;
        if (!wg_each_world_of(cli, cli->operand_count ? cli->operands[i] : "-", visit, argument))
            return false;
    }
    return true;
}

static bool read_whole(wg_context *context, int descriptor, wg_source *source)
{
    const uint64_t limit = (uint64_t)MAX_FILE_GIB << 30;
    struct stat status;
    uint64_t expected = fstat(descriptor, &status) == 0 ? (uint64_t)status.st_size : 0;
    WG_ARRAY(char) bytes = {0};
    for (size_t got = 1; got > 0; bytes.count += got) {
        expected = WG_MAX(expected, bytes.count);
        if (expected > limit)
            return wg_fail(context, "the file is past the limit of %d GiB", MAX_FILE_GIB);
        if (!WG_RESERVE(context, bytes, (size_t)expected + READ_BYTES) ||
            !read_some(context, &descriptor, bytes.items + bytes.count,
                       bytes.capacity - bytes.count, &got))
            return false;
    }
    bytes.items[bytes.count] = '\0';
    source->bytes = bytes.items;
    source->size = bytes.count;
    return true;
}

static const char *source_hash(wg_context *context, const wg_source *source)
{
    return wg_format_text(context, "@%0*llx", HASH_DIGITS,
                          (unsigned long long)wg_digest_of(source->bytes, source->size));
}

const char *wg_source_label(wg_context *context, const wg_source *source)
{
    if (source->built_in)
        return source->name;
    const char *slash = strrchr(source->name, '/'), *hash = source_hash(context, source);
    char *label =
        hash ? wg_format_text(context, "%s%s", slash ? slash + 1 : source->name, hash) : NULL;
    if (label && !wg_is_utf8(label, strlen(label)))
        for (char *at = label; *at; at++)
            *at = (char)((unsigned char)*at < 0x80 ? *at : '_');
    return label;
}

bool wg_load_file(wg_context *context, const char *path, wg_source *source)
{
    char *name = wg_copy_text(context, path);
    if (!name)
        return false;
    const char *wanted = strrchr(path, '@');
    if (wanted && (strlen(wanted) != HASH_DIGITS + 1 || access(path, F_OK) == 0))
        wanted = NULL;
    if (wanted)
        name[wanted - path] = '\0';
    int descriptor = open_input(context, name);
    if (descriptor < 0)
        return false;
    *source = (wg_source){.name = is_stdin(name) ? "stdin" : name};
    bool loaded = read_whole(context, descriptor, source);
    close_input(descriptor);
    const char *hash = loaded && wanted ? source_hash(context, source) : NULL;
    if (hash && wanted && strcmp(hash, wanted) != 0)
        wg_set_error(context, WG_FAILED,
                     "the file has changed since the world was made; leave out "
                     "%s to use it as it is",
                     wanted);
    if (wg_failed(context))
        wg_prefix_error(context, "%s", source->name);
    return !wg_failed(context);
}

bool wg_load_operand(wg_cli *cli, wg_source *source)
{
    const char *path = cli->operand_count ? cli->operands[0] : "-";
    return refuse_terminal(cli, path) && wg_load_file(cli->context, path, source);
}
