#include "base/memory.h"
#include "base/random.h"
#include "base/source.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>
#include <windows.h>

enum { WIDE_PATH_SIZE = 4096, MOST_BYTES_PER_UNIT = 3 };

const size_t wg_least_mapped_bytes = SIZE_MAX;

void *wg_map_block(void *old, size_t old_bytes, size_t bytes, size_t head)
{
    (void)old, (void)old_bytes, (void)bytes, (void)head;
    return NULL;
}

int wg_processor_count(void)
{
    DWORD_PTR allowed = 1, all = 1;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return WG_MAX(__builtin_popcountll(allowed), 1);
}

uint64_t wg_chance_bits(void)
{
    LARGE_INTEGER count;
    FILETIME now;
    QueryPerformanceCounter(&count);
    GetSystemTimeAsFileTime(&now);
    return wg_seed_item(wg_seed_item(GetCurrentProcessId(), now.dwLowDateTime),
                        (uint64_t)count.QuadPart);
}

/* The system's pool keeps the threads. */
struct wg_thread {
    PTP_WORK work;
    void (*task)(void *argument);
    void *argument;
};

static void CALLBACK serve(PTP_CALLBACK_INSTANCE instance, void *thread, PTP_WORK work)
{
    const wg_thread *self = thread;
    (void)instance;
    (void)work;
    self->task(self->argument);
}

wg_thread *wg_thread_start(const wg_context *context, wg_pool *pool)
{
    wg_context trying = wg_context_child(context);
    wg_thread *thread = wg_pool_alloc(&trying, pool, 1, sizeof *thread);
    if (thread && (thread->work = CreateThreadpoolWork(serve, thread, NULL)))
        return thread;
    wg_pool_release(pool, thread);
    return NULL;
}

void wg_thread_give(wg_thread *thread, void (*task)(void *argument), void *argument)
{
    thread->task = task;
    thread->argument = argument;
    SubmitThreadpoolWork(thread->work);
}

void wg_thread_wait(wg_thread *thread)
{
    WaitForThreadpoolWorkCallbacks(thread->work, TRUE);
}

void wg_thread_stop(wg_thread *thread)
{
    CloseThreadpoolWork(thread->work);
}

void wg_give_way(void)
{
    SwitchToThread();
}

char *wg_use_slashes(char *path)
{
    for (char *at = path; at && (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

bool wg_is_rooted(const char *path)
{
    return *path == '/' || (*path && path[1] == ':');
}

static bool widen(const char *path, wchar_t wide[WIDE_PATH_SIZE])
{
    errno = ENAMETOOLONG;
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, WIDE_PATH_SIZE) > 0;
}

FILE *wg_open_to_read(const char *path)
{
    wchar_t wide[WIDE_PATH_SIZE];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

const char *wg_locate_on_disk(wg_context *context, void *user, const char *path)
{
    wchar_t wide[WIDE_PATH_SIZE], full[WIDE_PATH_SIZE];
    char narrow[WIDE_PATH_SIZE * MOST_BYTES_PER_UNIT];
    (void)user;
    if (!widen(path, wide) || !_wfullpath(full, wide, WIDE_PATH_SIZE) ||
        GetFileAttributesW(full) == INVALID_FILE_ATTRIBUTES ||
        !WideCharToMultiByte(CP_UTF8, 0, full, -1, narrow, sizeof narrow, NULL, NULL))
        return NULL;
    return wg_use_slashes(wg_copy_text(context, narrow));
}
