/* Memory that needs no cleanup code.
 *
 * Scratch memory lives until the enclosing scope closes; whoever runs a stage opens one around
 * it. Release a large array by hand when doing so lowers the peak. All new memory is zeroed,
 * and large blocks ask for huge pages. An empty request succeeds. */
#ifndef WG_BASE_MEMORY_H
#define WG_BASE_MEMORY_H

#include "base/context.h"

void *wg_pool_alloc(wg_context *context, wg_pool *pool, size_t count, size_t size);
/* As realloc: the added part is not zeroed, and the block stays in its scope. */
void *wg_pool_resize(wg_context *context, wg_pool *pool, void *memory, size_t count, size_t size);
void wg_pool_release(wg_pool *pool, void *memory);
void wg_pool_clear(wg_pool *pool);

/* A shared block belongs to no pool, and is freed when the last of its holders lets go. It may be
 * written only by a sole holder. */

/* Takes a block out of its pool, for one holder. NULL gives NULL. */
void *wg_share_from(wg_pool *pool, void *memory);
void *wg_share_new(wg_context *context, size_t count, size_t size);
/* Counts another holder. Any thread may hold and let go. */
void *wg_share_hold(void *memory);
/* NULL is allowed. */
void wg_share_release(void *memory);
/* Trades the block for one of `count` items that the caller alone holds, and which starts with
 * the same `kept`. On failure the caller still holds the old one. */
void *wg_share_own(wg_context *context, void *memory, size_t kept, size_t count, size_t size);
bool wg_is_shared(const void *memory);

#define WG_NEW(context, type, count)                                                               \
    ((type *)wg_pool_alloc(context, &(context)->scratch, count, sizeof(type)))

/* Frees one scratch block of this context now. NULL is allowed. */
static inline void wg_release(wg_context *context, void *memory)
{
    wg_pool_release(&context->scratch, memory);
}

typedef uint64_t wg_scope;
wg_scope wg_scope_open(const wg_context *context);
/* Frees the scratch memory first allocated since the scope opened. */
void wg_scope_close(wg_context *context, wg_scope scope);

/* A growing array in scratch memory. Zeroed, it is empty. */
#define WG_ARRAY(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* `items` is the address of the array's pointer. */
bool wg_array_grow(wg_context *context, void *items, size_t *capacity, size_t wanted, size_t size);

/* Both give false when memory runs out, and evaluate `array` more than once. */
#define WG_RESERVE(context, array, wanted)                                                         \
    (((array).items && (wanted) <= (array).capacity) ||                                            \
     (wg_array_grow(context, &(array).items, &(array).capacity, wanted,                            \
                    sizeof(__typeof__(*(array).items))) &&                                         \
      (array).items))
#define WG_PUSH(context, array, ...)                                                               \
    (WG_RESERVE(context, array, (array).count + 1) &&                                              \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count, true))

#endif
