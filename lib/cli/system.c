#include "cli/system.h"

#include "base/source.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

#define OPEN_FILES "/proc/self/fd"

enum { NANOSECONDS = 1000000000 };

wg_entry_kind wg_entry_at(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return WG_NO_ENTRY;
    return S_ISREG(status.st_mode) ? WG_PLAIN_FILE : WG_OTHER_ENTRY;
}

int64_t wg_change_time(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return (int64_t)status.st_ctim.tv_sec * NANOSECONDS + status.st_ctim.tv_nsec;
}

const char *wg_full_path(wg_context *context, const char *path)
{
    char here[PATH_MAX];
    if (*path == '/')
        return wg_copy_text(context, path);
    if (getcwd(here, sizeof here))
        return wg_format_text(context, "%s/%s", here[1] ? here : "", path);
    wg_set_error(context, WG_IO, "cannot name the working folder: %s", strerror(errno));
    return NULL;
}

bool wg_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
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

/* A signal handler can find these nowhere but in globals. `ending` is HELD, or a signal that came
 * while it was, or 0. */
enum { HELD = -1 };
static _Atomic(void (*)(void)) cleaner;
static _Atomic int ending;

static void end_cleanly(int signal_number)
{
    int held = HELD;
    if (atomic_compare_exchange_strong(&ending, &held, signal_number) || held > 0)
        return;
    void (*clean)(void) = cleaner;
    clean();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void wg_catch_endings(void (*clean)(void))
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = end_cleanly, .sa_flags = SA_RESTART}, before;
    cleaner = clean;
    for (size_t i = 0; i < WG_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void wg_hold_endings(void)
{
    ending = HELD;
}

void wg_release_endings(void)
{
    int waiting = atomic_exchange(&ending, 0);
    if (waiting > 0)
        raise(waiting);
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
