/* Tells a format where it is writing. */
#include "stage/stage.h"

#include <string.h>

typedef struct folder_prefix {
    const char *path;
    int length; /* up to and with the last slash */
    wg_folder whole;
} folder_prefix;

static bool put_beside(wg_context *context, void *user, const char *name, const void *bytes,
                       size_t size)
{
    const folder_prefix *prefix = user;
    const char *path = wg_format_text(context, "%.*s%s", prefix->length, prefix->path, name);
    return path && prefix->whole.put(context, prefix->whole.user, path, bytes, size);
}

bool wg_fills_mark(const wg_export *format, const char *path)
{
    return format->mark && path && strstr(path, format->mark);
}

bool wg_output_at(wg_context *context, const wg_export *format, const char *path, wg_folder put,
                  wg_output *output)
{
    folder_prefix *prefix = WG_NEW(context, folder_prefix, 1);
    if (!prefix)
        return false;
    const char *name = path ? path : "";
    const char *end = wg_fills_mark(format, path) ? strstr(name, format->mark) : strchr(name, '\0');
    while (end > name && end[-1] != '/')
        end--;
    int length = (int)(end - name);
    *prefix = (folder_prefix){name, length, put};
    *output =
        (wg_output){length ? wg_format_text(context, "%.*s", WG_MAX(length - 1, 1), name) : ".",
                    path ? end : NULL,
                    {put_beside, prefix},
                    .format = format};
    return output->folder != NULL;
}
