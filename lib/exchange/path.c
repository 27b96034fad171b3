#include "exchange/path.h"

#include "base/sink.h"
#include "base/source.h"
#include "base/system.h"

#include <string.h>

const char *wg_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *wg_path_stem(wg_context *context, const char *path)
{
    char *stem = wg_copy_text(context, wg_base_name(path));
    char *dot = stem ? strrchr(stem, '.') : NULL;
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

char *wg_safe_name(wg_context *context, const char *text)
{
    enum { LONGEST = 40 };
    char name[LONGEST + 1];
    size_t length = 0;
    for (; *text && length < LONGEST; text++) {
        char lower = (char)(*text | ('a' - 'A'));
        if ((lower >= 'a' && lower <= 'z') || (*text >= '0' && *text <= '9') || *text == '_')
            name[length++] = *text;
        else if (length && name[length - 1] != '-')
            name[length++] = '-';
    }
    name[length - (length && name[length - 1] == '-')] = '\0';
    return wg_copy_text(context, name);
}

char *wg_path_folder(wg_context *context, const char *path)
{
    int length = (int)(wg_base_name(path) - path);
    if (length == 0)
        return wg_copy_text(context, ".");
    return wg_format_text(context, "%.*s", WG_MAX(length - 1, 1), path);
}

char *wg_path_join(wg_context *context, const char *folder, const char *path)
{
    char *joined = wg_is_rooted(path) ? wg_copy_text(context, path)
                                      : wg_format_text(context, "%s/%s", folder, path);
    if (!joined)
        return NULL;
    char *start = joined + (joined[0] == '/'), *end = start;
    size_t depth = 0;
    for (const char *part = start; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        bool up = length == 2 && !strncmp(part, "..", 2);
        if (up && depth > 0) {
            while (end > start && *--end != '/')
                continue;
            depth--;
        } else if (length > 1 || (length == 1 && *part != '.')) {
            if (end > start)
                *end++ = '/';
            memmove(end, part, length);
            end += length;
            depth += !up;
        }
        part += length;
    }
    if (end == joined)
        *end++ = '.';
    *end = '\0';
    return joined;
}

char *wg_path_between(wg_context *context, const char *folder, const char *path)
{
    const char *from = wg_format_text(context, "%s%s", folder, *wg_base_name(folder) ? "/" : "");
    if (!from)
        return NULL;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == path[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    wg_sink way = wg_sink_to_memory(context);
    for (from += shared; shared > 0 && *from; from++) /* none is shared between drives */
        if (*from == '/')
            wg_put_text(&way, "../");
    wg_put_text(&way, path + shared);
    return wg_sink_text(&way);
}
