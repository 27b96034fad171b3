#include "cli/file.h"

#include "base/memory.h"
#include "base/random.h"
#include "cli/endings.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 100, RETRY_MILLISECONDS = 1 };
enum { DIGESTED_BYTES = 1 << 16 }; /* at a time */

/* The unfinished files. A signal handler can find them nowhere but in a global. */
static _Atomic(const char *) unfinished[WG_MAX_JOBS + 2];
static _Atomic(void (*)(void)) other_cleaning;

static void swap_unfinished(const char *from, const char *to)
{
    for (size_t i = 0; i < WG_COUNT(unfinished); i++) {
        const char *expected = from;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, to))
            return;
    }
}

static void remove_unfinished(void)
{
    for (size_t i = 0; i < WG_COUNT(unfinished); i++) {
        const char *path = unfinished[i];
        if (path)
            unlink(path);
    }
    void (*clean)(void) = other_cleaning;
    if (clean)
        clean();
}

void wg_files_guard(void)
{
    wg_catch_endings(remove_unfinished);
}

void wg_files_guard_also(void (*clean)(void))
{
    other_cleaning = clean;
}

bool wg_wait_to_retry(void)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    wg_sleep(RETRY_MILLISECONDS);
    return true;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Follows links by hand, since the last may lead to a file that is not there yet. */
static bool find_target(wg_file *file)
{
    memcpy(file->target, file->path, WG_PATH_SIZE);
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[WG_PATH_SIZE] = "", joined[WG_PATH_SIZE] = "";
        if (!wg_read_link(file->target, link))
            return true;
        if (!wg_path_fits(snprintf(joined, WG_PATH_SIZE, "%.*s%s",
                                   *link == '/' ? 0 : folder_length(file->target), file->target,
                                   link)))
            return false;
        memcpy(file->target, joined, WG_PATH_SIZE);
    }
    errno = ELOOP;
    return false;
}

/* Gives a free name beside the target to the open file, or else to a new one. */
static bool take_temporary_name(wg_file *file)
{
    for (int tries = 0; tries < MAX_NAME_TRIES; tries++) {
        if (!wg_path_fits(snprintf(file->temporary, WG_PATH_SIZE, "%.*s.wgen-%ld-%d.tmp",
                                   folder_length(file->target), file->target, (long)getpid(),
                                   tries)))
            break;
        bool named = file->descriptor >= 0;
        if (named) {
            named = wg_give_name(file->descriptor, file->temporary);
        } else {
            file->descriptor = wg_open_new(file->temporary);
            named = file->descriptor >= 0;
        }
        if (named) {
            swap_unfinished(NULL, file->temporary);
            return true;
        }
        if (errno != EEXIST)
            break;
    }
    file->temporary[0] = '\0';
    return false;
}

/* A file that has no name until it is whole leaves nothing behind, even after SIGKILL. */
static void open_beside_target(wg_file *file, const struct stat *existing)
{
    char folder[WG_PATH_SIZE];
    if (!find_target(file) || (existing && access(file->target, W_OK) != 0) ||
        !wg_path_fits(
            snprintf(folder, WG_PATH_SIZE, "%.*s.", folder_length(file->target), file->target)))
        return;
    file->descriptor = wg_open_unnamed(folder);
    if ((file->descriptor >= 0 || take_temporary_name(file)) && existing)
        wg_set_permissions(file->descriptor, existing->st_mode);
}

bool wg_file_open(wg_context *context, const char *path, wg_file *file)
{
    bool standard = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    struct stat status;
    bool exists = !standard && stat(path, &status) == 0;
    file->descriptor = -1;
    file->target[0] = file->temporary[0] = '\0';
    if (!wg_path_fits(snprintf(file->path, WG_PATH_SIZE, "%s", standard ? "stdout" : path)))
        return wg_cannot_write(context, path);
    if (standard)
        file->descriptor = STDOUT_FILENO;
    else if (wg_names_device(path) || (exists && !S_ISREG(status.st_mode)))
        file->descriptor = open(path, O_WRONLY | O_APPEND);
    else
        open_beside_target(file, exists ? &status : NULL);
    if (file->descriptor < 0)
        return wg_cannot_write(context, path);
    wg_widen_pipe(file->descriptor);
    return true;
}

bool wg_file_write(wg_context *context, void *file, const void *bytes, size_t size)
{
    const wg_file *to = file;
    for (size_t done = 0; done < size;) {
        ssize_t count = write(to->descriptor, (const char *)bytes + done,
                              (unsigned)WG_MIN(size - done, INT32_MAX));
        if (count < 0 && !wg_wait_to_retry()) {
            if (wg_reader_has_gone(to->descriptor))
                wg_set_error(context, WG_CLOSED, "the reader has gone");
            return wg_cannot_write(context, to->path);
        }
        done += (size_t)WG_MAX(count, 0);
    }
    return true;
}

/* Without the sync, a crash soon after could leave neither the old file nor the new. */
static bool ready_to_rename(wg_file *file)
{
    return (wg_entry_at(file->target) == WG_NO_ENTRY || wg_sync(file->descriptor)) &&
           (*file->temporary || take_temporary_name(file));
}

bool wg_file_close(wg_context *context, wg_file *file)
{
    if (file->descriptor < 0)
        return !wg_failed(context);
    if (*file->target && !wg_failed(context) && !ready_to_rename(file))
        wg_cannot_write(context, file->path);
    if (close(file->descriptor) != 0)
        wg_cannot_write(context, file->path);
    file->descriptor = -1;
    if (*file->temporary) {
        if (!wg_failed(context) && !wg_replace(file->temporary, file->target))
            wg_cannot_write(context, file->path);
        if (wg_failed(context))
            unlink(file->temporary);
        swap_unfinished(file->temporary, NULL);
    }
    return !wg_failed(context);
}

bool wg_file_put(wg_context *context, const char *path, const void *bytes, size_t size)
{
    wg_file file;
    if (wg_failed(context) || !wg_file_open(context, path, &file))
        return false;
    wg_file_write(context, &file, bytes, size);
    return wg_file_close(context, &file);
}

bool wg_file_digest(wg_context *context, const char *path, uint64_t *value)
{
    char *bytes = WG_NEW(context, char, DIGESTED_BYTES);
    if (!bytes)
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    wg_digest digest = {0};
    ssize_t count = -1;
    while (descriptor >= 0 && (count = read(descriptor, bytes, DIGESTED_BYTES)) > 0)
        wg_digest_add(&digest, bytes, (size_t)count);
    if (count < 0)
        wg_set_error(context, WG_IO, "cannot read %s: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    wg_release(context, bytes);
    *value = wg_digest_value(&digest);
    return count == 0;
}

bool wg_file_append(wg_context *context, const char *path, const void *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return wg_cannot_write(context, path);
    bool written = write(descriptor, bytes, (unsigned)size) == (ssize_t)size;
    return (close(descriptor) == 0 && written) || wg_cannot_write(context, path);
}
