#include "cli/paths.h"

#include "base/source.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool wg_path_fits(int length)
{
    if (length >= 0 && length < WG_PATH_SIZE)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

bool wg_cannot_write(wg_context *context, const char *path)
{
    return wg_fail_io(context, "cannot write %s: %s", path, strerror(errno));
}

bool wg_make_parents(wg_context *context, const char *path)
{
    char folder[WG_PATH_SIZE];
    if (!wg_path_fits(snprintf(folder, sizeof folder, "%s", path)))
        return wg_cannot_write(context, path);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (wg_entry_at(folder) == WG_NO_ENTRY && !wg_make_folder(folder) && errno != EEXIST)
            return wg_cannot_write(context, folder);
    }
    return true;
}

const char *wg_full_path(wg_context *context, const char *path)
{
    char here[WG_PATH_SIZE];
    if (wg_is_rooted(path))
        return wg_copy_text(context, path);
    if (getcwd(here, sizeof here))
        return wg_format_text(context, "%s/%s", here[1] ? here : "", path);
    wg_set_error(context, WG_IO, "cannot name the working folder: %s", strerror(errno));
    return NULL;
}

bool wg_each_name(wg_context *context, const char *folder, wg_name_visit *visit, void *argument)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT ||
               wg_fail_io(context, "cannot read %s: %s", folder, strerror(errno));
    bool going = true;
    for (const struct dirent *entry; going && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            going = visit(context, entry->d_name, argument);
    closedir(listing);
    return going;
}
