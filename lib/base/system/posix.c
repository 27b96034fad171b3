#include "base/memory.h"
#include "base/random.h"
#include "base/source.h"
#include "base/system.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { STACK_BYTES = 4 << 20 };

/* A sanitizer must see every block come from malloc. */
#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

#if defined(MADV_HUGEPAGE) && defined(MREMAP_MAYMOVE) && !defined(SANITIZED)
enum { HUGE_BYTES = 2 << 20, LEAST_PAGE_BYTES = 4096, LINE_BYTES = 64, STAGGERS = 61 };

/* A virtual machine may have handed its free huge pages back, which makes them slower to take than
 * small ones. So none is taken that would not be filled. */
const size_t wg_least_mapped_bytes = HUGE_BYTES / 2 * 3;

/* With a page to stagger the block in. */
static size_t mapped_length(size_t bytes)
{
    size_t page = (size_t)getpagesize();
    return (bytes + LEAST_PAGE_BYTES + page - 1) / page * page;
}

/* The first page is small, so that writing a block's head leaves the rest to the threads. */
static char *map_aligned(size_t length)
{
    char *wide =
        mmap(NULL, length + HUGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED)
        return NULL;
    size_t before = -((uintptr_t)wide + (size_t)getpagesize()) % HUGE_BYTES;
    if (before > 0)
        munmap(wide, before);
    munmap(wide + before + length, HUGE_BYTES - before);
    madvise(wide + before, length, MADV_HUGEPAGE);
    return wide + before;
}

void *wg_map_block(void *old, size_t old_bytes, size_t bytes, size_t head)
{
    if (!old) {
        /* Layers that are read side by side must not all want the same lines of the cache. */
        char *pages = map_aligned(mapped_length(bytes));
        size_t line = 1 + (uintptr_t)pages / HUGE_BYTES * 7 % STAGGERS;
        return pages ? pages + line * LINE_BYTES - head : NULL;
    }
    size_t stagger = (uintptr_t)old % LEAST_PAGE_BYTES;
    char *pages = (char *)old - stagger;
    if (bytes == 0) {
        munmap(pages, mapped_length(old_bytes));
        return NULL;
    }
    pages = mremap(pages, mapped_length(old_bytes), mapped_length(bytes), MREMAP_MAYMOVE);
    return pages == MAP_FAILED ? NULL : pages + stagger;
}
#else
const size_t wg_least_mapped_bytes = SIZE_MAX;

void *wg_map_block(void *old, size_t old_bytes, size_t bytes, size_t head)
{
    (void)old, (void)old_bytes, (void)bytes, (void)head;
    return NULL;
}
#endif

int wg_processor_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)WG_CLAMP(online, 1, WG_MAX_JOBS);
}

uint64_t wg_chance_bits(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return wg_seed_item(wg_seed_item((uint64_t)getpid(), (uint64_t)now.tv_sec),
                        (uint64_t)now.tv_nsec);
}

typedef enum thread_state { ASLEEP, GIVEN, WORKING, STOPPING } thread_state;

struct wg_thread {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    thread_state state;
    void (*task)(void *argument);
    void *argument;
};

static void *serve(void *argument)
{
    wg_thread *self = argument;
    pthread_mutex_lock(&self->lock);
    while (self->state != STOPPING) {
        if (self->state != GIVEN) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        self->state = WORKING;
        pthread_mutex_unlock(&self->lock);
        self->task(self->argument);
        pthread_mutex_lock(&self->lock);
        self->state = ASLEEP;
        pthread_cond_signal(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

wg_thread *wg_thread_start(const wg_context *context, wg_pool *pool)
{
    wg_context trying = wg_context_child(context);
    wg_thread *thread = wg_pool_alloc(&trying, pool, 1, sizeof *thread);
    pthread_attr_t attributes;
    if (thread && pthread_attr_init(&attributes) == 0) {
        *thread =
            (wg_thread){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        bool started = pthread_create(&thread->thread, &attributes, serve, thread) == 0;
        pthread_attr_destroy(&attributes);
        if (started)
            return thread;
    }
    wg_pool_release(pool, thread);
    return NULL;
}

static void wake(wg_thread *thread, thread_state state)
{
    pthread_mutex_lock(&thread->lock);
    thread->state = state;
    pthread_mutex_unlock(&thread->lock);
    pthread_cond_signal(&thread->changed);
}

void wg_thread_give(wg_thread *thread, void (*task)(void *argument), void *argument)
{
    thread->task = task;
    thread->argument = argument;
    wake(thread, GIVEN);
}

void wg_thread_wait(wg_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
    while (thread->state == WORKING)
        pthread_cond_wait(&thread->changed, &thread->lock);
    thread->state = ASLEEP;
    pthread_mutex_unlock(&thread->lock);
}

void wg_thread_stop(wg_thread *thread)
{
    wake(thread, STOPPING);
    pthread_join(thread->thread, NULL);
    pthread_cond_destroy(&thread->changed);
    pthread_mutex_destroy(&thread->lock);
}

void wg_give_way(void)
{
    sched_yield();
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

const char *wg_locate_on_disk(wg_context *context, void *user, const char *path)
{
    char real[PATH_MAX];
    (void)user;
    return realpath(path, real) ? wg_copy_text(context, real) : NULL;
}
