#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_FROM_BYTES = 3 << 20, FIRST_CAPACITY = 16 };

/* The header of every allocation. A pool's blocks are listed in order of serial. */
typedef struct wg_block {
    alignas(max_align_t) struct wg_block *older;
    struct wg_block *newer;
    uint64_t serial;
} wg_block;

/* First touch of a large block is several times faster in huge pages. */
static void ask_for_huge_pages(wg_block *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_FROM_BYTES) {
        size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - into_page, bytes + into_page, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)bytes;
#endif
}

static bool block_bytes(size_t count, size_t size, size_t *bytes)
{
    if (size && count > (PTRDIFF_MAX - sizeof(wg_block)) / size)
        return false;
    *bytes = sizeof(wg_block) + count * size;
    return true;
}

static void *out_of_memory(wg_context *context, size_t count, size_t size)
{
    context->exhausted = true;
    wg_set_error(context, WG_FAILED,
                 "out of memory, needing %.1f MiB more; try a smaller size or fewer --jobs",
                 (double)count * (double)size / (1 << 20));
    return NULL;
}

static void *link_in(wg_pool *pool, wg_block *block)
{
    if (block->older)
        block->older->newer = block;
    *(block->newer ? &block->newer->older : &pool->newest) = block;
    return block + 1;
}

void *wg_pool_alloc(wg_context *context, wg_pool *pool, size_t count, size_t size)
{
    size_t bytes = 0;
    wg_block *block = block_bytes(count, size, &bytes) ? calloc(1, bytes) : NULL;
    if (!block)
        return out_of_memory(context, count, size);
    ask_for_huge_pages(block, bytes);
    *block = (wg_block){.older = pool->newest, .serial = ++pool->serial};
    return link_in(pool, block);
}

void *wg_pool_resize(wg_context *context, wg_pool *pool, void *memory, size_t count, size_t size)
{
    if (!memory)
        return wg_pool_alloc(context, pool, count, size);
    size_t bytes = 0;
    wg_block *block =
        block_bytes(count, size, &bytes) ? realloc((wg_block *)memory - 1, bytes) : NULL;
    if (!block)
        return out_of_memory(context, count, size);
    ask_for_huge_pages(block, bytes);
    return link_in(pool, block);
}

void wg_pool_release(wg_pool *pool, void *memory)
{
    if (!memory)
        return;
    wg_block *block = (wg_block *)memory - 1;
    if (block->older)
        block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &pool->newest) = block->older;
    free(block);
}

static void release_after(wg_pool *pool, uint64_t serial)
{
    wg_block *block = pool->newest;
    while (block && block->serial > serial) {
        wg_block *older = block->older;
        free(block);
        block = older;
    }
    if (block)
        block->newer = NULL;
    pool->newest = block;
}

void wg_pool_clear(wg_pool *pool)
{
    release_after(pool, 0);
}

wg_scope wg_scope_open(const wg_context *context)
{
    return context->scratch.serial;
}

void wg_scope_close(wg_context *context, wg_scope scope)
{
    release_after(&context->scratch, scope);
}

bool wg_array_grow(wg_context *context, void *items, size_t *capacity, size_t wanted, size_t size)
{
    size_t grown = WG_MAX(wanted, WG_MAX(*capacity * 2, (size_t)FIRST_CAPACITY));
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = wg_pool_resize(context, &context->scratch, memory, grown, size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
