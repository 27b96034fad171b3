#include "cli/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 100, PIPE_BYTES = 1 << 20, RETRY_MILLISECONDS = 1 };

/* The unfinished files. A signal handler can find them nowhere but in a global. */
static _Atomic(const char *) unfinished[WG_MAX_JOBS + 2];

static void swap_unfinished(const char *from, const char *to)
{
    for (size_t i = 0; i < WG_COUNT(unfinished); i++) {
        const char *expected = from;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, to))
            return;
    }
}

static void remove_unfinished(int signal_number)
{
    for (size_t i = 0; i < WG_COUNT(unfinished); i++) {
        const char *path = unfinished[i];
        if (path)
            unlink(path);
    }
    raise(signal_number);
}

void wg_files_guard(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = remove_unfinished, .sa_flags = (int)SA_RESETHAND},
                     before;
    for (size_t i = 0; i < WG_COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool wg_wait_to_retry(int descriptor)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = descriptor}, 1, RETRY_MILLISECONDS);
    return true;
}

static bool cannot_write(wg_context *context, const char *path)
{
    wg_set_error(context, errno == EPIPE ? WG_CLOSED : WG_FAILED, "cannot write %s: %s", path,
                 strerror(errno));
    return false;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool fits(int length)
{
    if (length >= 0 && length < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* Follows links by hand, since the last may lead to a file that is not there yet. */
static bool find_target(wg_file *file)
{
    memcpy(file->target, file->path, PATH_MAX);
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX] = "", joined[PATH_MAX] = "";
        if (readlink(file->target, link, sizeof link - 1) < 0)
            return true;
        if (!fits(snprintf(joined, PATH_MAX, "%.*s%s",
                           *link == '/' ? 0 : folder_length(file->target), file->target, link)))
            return false;
        memcpy(file->target, joined, PATH_MAX);
    }
    errno = ELOOP;
    return false;
}

static void open_beside_target(wg_file *file, const struct stat *existing)
{
    if (!find_target(file) || (existing && access(file->target, W_OK) != 0))
        return;
    for (int tries = 0; tries < MAX_NAME_TRIES; tries++) {
        if (!fits(snprintf(file->temporary, PATH_MAX, "%.*s.wgen-%ld-%d.tmp",
                           folder_length(file->target), file->target, (long)getpid(), tries)))
            return;
        file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file->descriptor >= 0 || errno != EEXIST)
            break;
    }
    if (file->descriptor < 0)
        return;
    swap_unfinished(NULL, file->temporary);
    if (existing)
        fchmod(file->descriptor, existing->st_mode & 0777);
}

static bool names_descriptor(const char *path)
{
    static const char *const prefixes[] = {"/dev/stderr", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < WG_COUNT(prefixes); i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

bool wg_file_open(wg_context *context, const char *path, wg_file *file)
{
    bool standard = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    struct stat status;
    bool exists = !standard && stat(path, &status) == 0;
    file->descriptor = -1;
    file->temporary[0] = '\0';
    if (!fits(snprintf(file->path, PATH_MAX, "%s", standard ? "stdout" : path)))
        return cannot_write(context, path);
    if (standard)
        file->descriptor = STDOUT_FILENO;
    else if (names_descriptor(path) || (exists && !S_ISREG(status.st_mode)))
        file->descriptor = open(path, O_WRONLY | O_APPEND);
    else
        open_beside_target(file, exists ? &status : NULL);
    if (file->descriptor < 0)
        return cannot_write(context, path);
#ifdef F_SETPIPE_SZ
    /* A larger pipe lets this tool and the next copy at the same time. */
    fcntl(file->descriptor, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    return true;
}

bool wg_file_write(wg_context *context, void *file, const void *bytes, size_t size)
{
    const wg_file *to = file;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            write(to->descriptor, (const char *)bytes + done, WG_MIN(size - done, INT32_MAX));
        if (count < 0 && !wg_wait_to_retry(to->descriptor))
            return cannot_write(context, to->path);
        done += (size_t)WG_MAX(count, 0);
    }
    return true;
}

bool wg_file_close(wg_context *context, wg_file *file)
{
    if (file->descriptor < 0)
        return !wg_failed(context);
    if (close(file->descriptor) != 0)
        cannot_write(context, file->path);
    file->descriptor = -1;
    if (*file->temporary) {
        if (!wg_failed(context) && rename(file->temporary, file->target) != 0)
            cannot_write(context, file->path);
        if (wg_failed(context))
            unlink(file->temporary);
        swap_unfinished(file->temporary, NULL);
    }
    return !wg_failed(context);
}

bool wg_make_parents(wg_context *context, const char *path)
{
    char folder[PATH_MAX];
    if (!fits(snprintf(folder, sizeof folder, "%s", path)))
        return cannot_write(context, path);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST && access(folder, F_OK) != 0)
            return cannot_write(context, folder);
    }
    return true;
}
