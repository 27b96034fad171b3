#include "cli/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

#define OPEN_FILES "/proc/self/fd"

enum { NANOSECONDS = 1000000000, PIPE_BYTES = 1 << 20 };
enum { HEAP_BLOCK_BYTES = 2 << 20, KEPT_BYTES = 16 << 20 };

wg_entry_kind wg_entry_at(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return WG_NO_ENTRY;
    return S_ISREG(status.st_mode) ? WG_PLAIN_FILE : WG_OTHER_ENTRY;
}

bool wg_names_device(const char *path)
{
    static const char *const prefixes[] = {"/dev/std", "/dev/fd/", OPEN_FILES "/"};
    for (size_t i = 0; i < WG_COUNT(prefixes); i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return strcmp(path, "/dev/null") == 0;
}

bool wg_read_link(const char *path, char target[WG_PATH_SIZE])
{
    return readlink(path, target, WG_PATH_SIZE - 1) >= 0;
}

int64_t wg_change_time(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return (int64_t)status.st_ctim.tv_sec * NANOSECONDS + status.st_ctim.tv_nsec;
}

bool wg_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

int wg_open_new(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

void wg_set_permissions(int descriptor, unsigned mode)
{
    fchmod(descriptor, mode & 0777);
}

int wg_open_unnamed(const char *folder)
{
#ifdef O_TMPFILE
    if (access(OPEN_FILES, X_OK) == 0)
        return open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#endif
    (void)folder;
    errno = ENOTSUP;
    return -1;
}

bool wg_give_name(int descriptor, const char *path)
{
    char own[sizeof OPEN_FILES "/2147483647"];
    snprintf(own, sizeof own, OPEN_FILES "/%d", descriptor);
    return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool wg_sync(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL; /* a file system with nothing to sync to */
}

bool wg_sync_path(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool synced = wg_sync(descriptor);
    return close(descriptor) == 0 && synced;
}

bool wg_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool wg_lock(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    struct stat status;
    /* Some clusters' file systems have no locks, and must still be usable. */
    bool taken = fcntl(descriptor, F_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES);
    if (!taken && fstat(descriptor, &status) == 0 && status.st_nlink > 0)
        return true;
    close(descriptor);
    errno = EAGAIN;
    return false;
}

void wg_catch_signals(void (*handler)(int signal_number))
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, before;
    for (size_t i = 0; i < WG_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void wg_ready_process(void)
{
#ifdef __GLIBC__
    /* Freed memory is kept for the next step, or every page of it would fault again. */
    mallopt(M_MMAP_THRESHOLD, HEAP_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
#endif
}

bool wg_expand_operand(wg_context *context, char *operand, wg_path_list *paths)
{
    return WG_PUSH(context, *paths, operand);
}

void wg_widen_pipe(int descriptor)
{
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    (void)descriptor;
}

bool wg_reader_has_gone(int descriptor)
{
    (void)descriptor;
    return errno == EPIPE;
}

bool wg_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

bool wg_terminal_size(int *columns, int *rows)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0)
        return false;
    *columns = window.ws_col;
    *rows = window.ws_row;
    return true;
}

void wg_sleep(int milliseconds)
{
    poll(NULL, 0, milliseconds);
}

double wg_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}
