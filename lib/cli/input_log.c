#include "cli/input_log.h"

#include "base/sink.h"
#include "cli/file.h"

#include <stdlib.h>

bool wg_log_input(wg_context *context, const char *log, const char *path)
{
    log = log ? log : getenv(WG_INPUT_LOG);
    int64_t changed = log && *log && !wg_names_device(path) ? wg_change_time(path) : -1;
    if (changed < 0)
        return true;
    const char *full = wg_full_path(context, path);
    wg_sink line = wg_sink_to_memory(context);
    wg_put_format(&line, "%lld ", (long long)changed);
    wg_put_word(&line, full ? full : "");
    wg_put_char(&line, '\n');
    return !wg_failed(context) && wg_file_append(context, log, line.bytes, line.size);
}
