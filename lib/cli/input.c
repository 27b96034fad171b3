/* Streams and users' files, from operands or stdin. */
#include "base/system.h"
#include "cli/file.h"
#include "cli/input_log.h"
#include "cli/inside.h"
#include "cli/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
        wg_set_error(context, WG_IO, "cannot open %s: %s", path, strerror(errno));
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
    while ((count = read(*(int *)descriptor, bytes, (unsigned)WG_MIN(size, INT32_MAX))) < 0)
        if (!wg_wait_to_retry())
            return wg_fail_io(context, "cannot read: %s", strerror(errno));
    *got = (size_t)count;
    return true;
}

bool wg_refuse_terminal(const wg_cli *cli, const char *path)
{
    return !is_stdin(path) || !wg_is_terminal(STDIN_FILENO) ||
           wg_fail_usage(cli->context, "give a file or a pipe to read, as in: %s",
                         cli->command->example);
}

bool wg_each_world_of(wg_cli *cli, const char *path, wg_visit *visit, void *argument)
{
    wg_context *context = cli->context;
    int descriptor = wg_refuse_terminal(cli, path) ? open_input(context, path) : -1;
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

static bool read_file_or_stdin(wg_context *context, void *user, wg_source *source)
{
    int descriptor = STDIN_FILENO;
    if (!is_stdin(source->name))
        return wg_log_input(context, NULL, source->name) &&
               wg_read_from_disk(context, user, source);
    source->name = "stdin";
    return wg_fill_source(context, read_some, &descriptor, 0, source);
}

const wg_files wg_command_files = {read_file_or_stdin, wg_locate_on_disk};

bool wg_stdin_is_pipe(void)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISFIFO(input.st_mode);
}
