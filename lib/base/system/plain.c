#include "base/random.h"
#include "base/source.h"
#include "base/system.h"

#include <string.h>
#include <time.h>

const size_t wg_least_mapped_bytes = SIZE_MAX;

void *wg_map_block(void *old, size_t old_bytes, size_t bytes, size_t head)
{
    (void)old, (void)old_bytes, (void)bytes, (void)head;
    return NULL;
}

int wg_processor_count(void)
{
    return 1;
}

uint64_t wg_chance_bits(void)
{
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return wg_seed_item((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
}

wg_thread *wg_thread_start(const wg_context *context, wg_pool *pool)
{
    (void)context;
    (void)pool;
    return NULL;
}

void wg_thread_give(wg_thread *thread, void (*task)(void *argument), void *argument)
{
    (void)thread;
    task(argument);
}

void wg_thread_wait(wg_thread *thread)
{
    (void)thread;
}

void wg_thread_stop(wg_thread *thread)
{
    (void)thread;
}

void wg_give_way(void)
{
}

char *wg_use_slashes(char *path)
{
    return path;
}

bool wg_is_rooted(const char *path)
{
    return *path == '/';
}

FILE *wg_open_to_read(const char *path)
{
    return fopen(path, "rb");
}

/* Standard C knows no folders, so the working one passes for the root. */
const char *wg_locate_on_disk(wg_context *context, void *user, const char *path)
{
    (void)user;
    FILE *file = wg_open_to_read(path);
    if (file)
        fclose(file);
    return file || strcmp(path, ".") == 0 ? wg_rooted_path(context, path) : NULL;
}
