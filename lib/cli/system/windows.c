/* The tools' manifest makes UTF-8 their code page, so narrow names reach the system whole. */
#include "cli/system.h"

#include "base/system.h"

#include "base/source.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <windows.h>

enum { TICK_NANOSECONDS = 100, MILLISECONDS = 1000 };

/* Sets errno from the system's last error. */
static bool failed(void)
{
    DWORD error = GetLastError();
    errno = error == ERROR_FILE_EXISTS                                       ? EEXIST
            : error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT
            : error == ERROR_SHARING_VIOLATION                               ? EAGAIN
            : error == ERROR_DISK_FULL                                       ? ENOSPC
            : error == ERROR_INVALID_NAME                                    ? EINVAL
                                                                             : EACCES;
    return false;
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr): its type */
}

wg_entry_kind wg_entry_at(const char *path)
{
    DWORD kind = GetFileAttributesA(path);
    if (kind == INVALID_FILE_ATTRIBUTES)
        return WG_NO_ENTRY;
    return kind & FILE_ATTRIBUTE_DIRECTORY ? WG_OTHER_ENTRY : WG_PLAIN_FILE;
}

bool wg_names_device(const char *path)
{
    return _stricmp(path, "nul") == 0 || _stricmp(path, "con") == 0 ||
           strncmp(path, "//./", strlen("//./")) == 0;
}

bool wg_read_link(const char *path, char target[WG_PATH_SIZE])
{
    DWORD kind = GetFileAttributesA(path);
    if (kind == INVALID_FILE_ATTRIBUTES || !(kind & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    HANDLE file = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, 0, NULL);
    DWORD length = GetFinalPathNameByHandleA(file, target, WG_PATH_SIZE, 0);
    CloseHandle(file);
    wg_use_slashes(target);
    return length > 0 && length < WG_PATH_SIZE && strcmp(path, target) != 0;
}

int64_t wg_change_time(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &status) ||
        status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return -1;
    FILETIME time = status.ftLastWriteTime;
    uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (int64_t)(ticks * TICK_NANOSECONDS & INT64_MAX);
}

bool wg_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool wg_expand_operand(wg_context *context, char *operand, wg_path_list *paths)
{
    const char *name = operand + strlen(operand);
    while (name > operand && !strchr("/:", name[-1]))
        name--;
    if (!strpbrk(name, "*?"))
        return WG_PUSH(context, *paths, operand);
    size_t first = paths->count;
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(operand, &found);
    if (search != INVALID_HANDLE_VALUE) {
        do {
            if (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
                continue;
            char *path =
                wg_format_text(context, "%.*s%s", (int)(name - operand), operand, found.cFileName);
            if (!path || !WG_PUSH(context, *paths, path))
                break;
        } while (FindNextFileA(search, &found));
        FindClose(search);
    }
    if (paths->count == first)
        return wg_fail_io(context, "no file matches %s", operand);
    qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    return !wg_failed(context);
}

int wg_open_new(const char *path)
{
    HANDLE file = CreateFileA(path, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_NEW, 0, NULL);
    return file != INVALID_HANDLE_VALUE || failed() ? _open_osfhandle((intptr_t)file, 0) : -1;
}

/* A new file takes its folder's. */
void wg_set_permissions(int descriptor, unsigned mode)
{
    (void)descriptor;
    (void)mode;
}

int wg_open_unnamed(const char *folder)
{
    (void)folder;
    errno = ENOSYS;
    return -1;
}

bool wg_give_name(int descriptor, const char *path)
{
    (void)descriptor;
    (void)path;
    errno = ENOSYS;
    return false;
}

bool wg_sync(int descriptor)
{
    return _commit(descriptor) == 0;
}

/* Only files can be flushed; wg_replace() waits for the folder. */
bool wg_sync_path(const char *path)
{
    if (wg_entry_at(path) == WG_OTHER_ENTRY)
        return true;
    int descriptor = open(path, O_WRONLY);
    if (descriptor < 0)
        return false;
    bool synced = wg_sync(descriptor);
    return close(descriptor) == 0 && synced;
}

bool wg_replace(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || failed();
}

bool wg_lock(const char *path)
{
    return CreateFileA(path, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, OPEN_ALWAYS, 0, NULL) !=
               INVALID_HANDLE_VALUE ||
           failed();
}

void wg_catch_signals(void (*handler)(int signal_number))
{
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
    signal(SIGTERM, handler);
}

void wg_ready_process(void)
{
    _fmode = O_BINARY;
    _setmode(STDIN_FILENO, O_BINARY);
    _setmode(STDOUT_FILENO, O_BINARY);
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        DWORD mode;
        if (GetConsoleMode(handle_of(descriptor), &mode)) {
            SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            SetConsoleOutputCP(CP_UTF8);
        }
    }
}

void wg_widen_pipe(int descriptor)
{
    (void)descriptor;
}

/* The error differs with the kind of pipe, but it has no other cause. */
bool wg_reader_has_gone(int descriptor)
{
    return GetFileType(handle_of(descriptor)) == FILE_TYPE_PIPE;
}

/* isatty() would take NUL for one. */
bool wg_is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

bool wg_terminal_size(int *columns, int *rows)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(STDOUT_FILENO), &screen))
        return false;
    *columns = screen.srWindow.Right - screen.srWindow.Left + 1;
    *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
    return true;
}

void wg_sleep(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}

double wg_seconds(void)
{
    return (double)GetTickCount64() / MILLISECONDS;
}
