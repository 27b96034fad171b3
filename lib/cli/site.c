#include "cli/site.h"

#include "base/random.h"
#include "base/sets.h"
#include "base/sort.h"
#include "cli/cli.h"
#include "cli/endings.h"
#include "cli/file.h"
#include "cli/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NAME_SIZE = 48, DIGEST_DIGITS = 16, LINE_SIZE = DIGEST_DIGITS + 1 + NAME_SIZE };

/* A line of the list: the file's digest, a blank and its name. */
typedef struct entry {
    char line[LINE_SIZE];
} entry;

struct wg_site {
    const char *folder, *tool, *page;
    const char *hidden, *lock, *list;
    const char *waiting; /* a folder, in which files are named by their place in `entries` */
    bool new_folder;
    wg_lines old;
    wg_map old_lines; /* by key_of() */
    entry *entries;
    size_t most;
    atomic_size_t count;
};

static _Atomic(wg_site *) open_site; /* for the signal handler */

static uint64_t key_of(const char *text)
{
    return wg_digest_of(text, strlen(text));
}

static const char *name_in(const char *line)
{
    return line + DIGEST_DIGITS + 1;
}

static bool make_entry(uint64_t digest, const char *name, entry *made)
{
    return snprintf(made->line, LINE_SIZE, "%0*llx %s", DIGEST_DIGITS, (unsigned long long)digest,
                    name) < LINE_SIZE;
}

/* Safe in a signal handler. */
static const char *waiting_path(const wg_site *site, size_t index, char path[WG_PATH_SIZE])
{
    size_t length = strlen(site->waiting);
    memcpy(path, site->waiting, length + 1);
    wg_format_integer(path + length, (int64_t)index);
    return path;
}

/* Safe in a signal handler. Of the folders, only empty ones go. */
static void remove_traces(void)
{
    const wg_site *site = open_site;
    char path[WG_PATH_SIZE];
    if (!site)
        return;
    for (size_t index = 0; index < site->count; index++)
        unlink(waiting_path(site, index, path));
    rmdir(site->waiting);
    unlink(site->lock);
    rmdir(site->hidden);
    if (site->new_folder)
        rmdir(site->folder);
}

static bool remove_leftover(wg_context *context, const char *name, void *site)
{
    const char *path = wg_format_text(context, "%s%s", ((wg_site *)site)->waiting, name);
    return path && (unlink(path) == 0 || wg_cannot_write(context, path));
}

static bool read_list(wg_context *context, wg_site *site)
{
    wg_source list;
    if (wg_entry_at(site->list) == WG_NO_ENTRY)
        return true;
    if (!wg_load_file(context, site->list, &list) || !wg_lines_read(context, &list, &site->old))
        return false;
    for (size_t index = 0; index < site->old.count; index++) {
        const char *line = site->old.line[index];
        if (strlen(line) <= DIGEST_DIGITS + 1 || strstr(line, ".."))
            return wg_fail_at(context, &list, index + 1, "this is damaged; use another folder");
        if (!wg_map_put(context, &site->old_lines, key_of(line), 0))
            return false;
    }
    return true;
}

wg_site *wg_site_open(wg_context *context, const char *folder, const char *tool, const char *page,
                      size_t most)
{
    wg_site *site = WG_NEW(context, wg_site, 1);
    if (!site)
        return NULL;
    site->folder = *folder ? folder : ".";
    site->tool = tool;
    site->page = page;
    site->most = most;
    site->new_folder = wg_entry_at(site->folder) == WG_NO_ENTRY;
    site->hidden = wg_format_text(context, "%s/.%s", site->folder, tool);
    site->lock = wg_format_text(context, "%s/.%s/lock", site->folder, tool);
    site->list = wg_format_text(context, "%s/.%s/files", site->folder, tool);
    site->waiting = wg_format_text(context, "%s/.%s/new/", site->folder, tool);
    site->entries = WG_NEW(context, entry, most);
    if (wg_failed(context) || !wg_make_parents(context, site->lock))
        return NULL;
    errno = ENAMETOOLONG;
    if (strlen(site->waiting) + WG_NUMBER_SIZE >= WG_PATH_SIZE || !wg_lock(site->lock)) {
        if (errno == EAGAIN)
            wg_set_error(context, WG_BAD_INPUT,
                         "another %s is writing to %s; wait for it, or use another folder", tool,
                         site->folder);
        wg_cannot_write(context, site->lock);
        return NULL;
    }
    open_site = site;
    wg_files_guard_also(remove_traces);
    if (wg_each_name(context, site->waiting, remove_leftover, site) &&
        wg_make_parents(context, site->waiting) && read_list(context, site))
        return site;
    wg_site_close(context, site);
    return NULL;
}

/* Whether the file of that name, at that path, is just as an earlier run wrote it. */
static bool is_ours(wg_context *context, const wg_site *site, const char *name, const char *path)
{
    uint64_t digest = 0;
    entry found;
    return wg_entry_at(path) == WG_PLAIN_FILE && wg_file_digest(context, path, &digest) &&
           make_entry(digest, name, &found) &&
           wg_map_get(&site->old_lines, key_of(found.line)) != WG_NONE;
}

/* Where a file goes; NULL if one of the user's is there. */
static const char *free_target(wg_context *context, const wg_site *site, const char *name)
{
    const char *path = wg_format_text(context, "%s/%s", site->folder, name);
    if (!path || wg_entry_at(path) == WG_NO_ENTRY || is_ours(context, site, name, path))
        return path;
    wg_set_error(context, WG_BAD_INPUT,
                 "%s is in the way, and is not as %s wrote it; move it, or use another folder",
                 path, site->tool);
    return NULL;
}

static bool put_waiting(wg_context *context, void *user, const char *name, const void *bytes,
                        size_t size)
{
    wg_site *site = user;
    char path[WG_PATH_SIZE];
    if (!free_target(context, site, name))
        return false;
    size_t index = site->count++;
    if (index >= site->most || !make_entry(wg_digest_of(bytes, size), name, &site->entries[index]))
        return wg_fail(context, "the site has no room for %s, which is a bug in wgen", name);
    return wg_file_put(context, waiting_path(site, index, path), bytes, size);
}

wg_folder wg_site_folder(wg_site *site)
{
    return (wg_folder){put_waiting, site};
}

/* Does all that may fail or take long, and looks again for files that came in the meantime. */
static bool prepare(wg_context *context, const wg_site *site, const char **targets, wg_map *names)
{
    char path[WG_PATH_SIZE];
    for (size_t index = 0; index < site->count; index++) {
        const char *name = name_in(site->entries[index].line);
        const char *target = targets[index] = free_target(context, site, name);
        if (!target || !wg_map_put(context, names, key_of(name), (uint32_t)index) ||
            !wg_make_parents(context, target))
            return false;
        if (wg_entry_at(target) != WG_NO_ENTRY && !wg_sync_path(waiting_path(site, index, path)))
            return wg_cannot_write(context, target);
    }
    return true;
}

/* In an order that does not depend on the threads'. */
static bool write_list(wg_context *context, const wg_site *site, size_t old_count)
{
    size_t count = site->count;
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    uint32_t *order = WG_NEW(context, uint32_t, count);
    for (size_t index = 0; keys && order && index < count; index++) {
        keys[index] = key_of(name_in(site->entries[index].line));
        order[index] = (uint32_t)index;
    }
    if (!keys || !order || !wg_sort(context, keys, order, count))
        return false;
    wg_sink list = wg_sink_to_memory(context);
    for (size_t index = 0; index < old_count; index++)
        wg_put_format(&list, "%s\n", site->old.line[index]);
    for (size_t index = 0; index < count; index++)
        wg_put_format(&list, "%s\n", site->entries[order[index]].line);
    return wg_file_put(context, site->list, list.bytes, list.size);
}

static bool move_in(wg_context *context, const wg_site *site, size_t index, const char *target)
{
    char path[WG_PATH_SIZE];
    return wg_replace(waiting_path(site, index, path), target) || wg_cannot_write(context, target);
}

static bool move_all(wg_context *context, const wg_site *site, const char **targets, size_t page)
{
    if (unlink(targets[page]) != 0 && errno != ENOENT)
        return wg_cannot_write(context, targets[page]);
    for (size_t index = 0; index < site->count; index++)
        if (index != page && !move_in(context, site, index, targets[index]))
            return false;
    return move_in(context, site, page, targets[page]);
}

static bool remove_stale(wg_context *context, const wg_site *site, const wg_map *names)
{
    for (size_t index = 0; index < site->old.count; index++) {
        const char *name = name_in(site->old.line[index]);
        if (wg_map_get(names, key_of(name)) != WG_NONE)
            continue;
        const char *path = wg_format_text(context, "%s/%s", site->folder, name);
        if (path && is_ours(context, site, name, path) && unlink(path) != 0)
            return wg_cannot_write(context, path);
    }
    return !wg_failed(context);
}

/* While files move, the list has both sets, so that the next run can clear up after a crash. */
static void put_in_place(wg_context *context, const wg_site *site)
{
    const char **targets = WG_NEW(context, const char *, site->count);
    wg_map names = {0};
    if (!targets || !prepare(context, site, targets, &names))
        return;
    wg_hold_endings();
    if (write_list(context, site, site->old.count) &&
        move_all(context, site, targets, wg_map_get(&names, key_of(site->page))) &&
        remove_stale(context, site, &names) && site->old.count > 0)
        write_list(context, site, 0);
    wg_release_endings();
}

bool wg_site_close(wg_context *context, wg_site *site)
{
    if (!wg_failed(context))
        put_in_place(context, site);
    remove_traces();
    open_site = NULL;
    return !wg_failed(context);
}
