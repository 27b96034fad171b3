/* What a stage makes stale. The sources of later stages' products are summed before and after it
 * runs, so a stage that changes nothing drops nothing, and a pipeline in the usual order, whose
 * worlds hold no such product, pays nothing. */
#include "stage/inside.h"

typedef struct wg_watched {
    const wg_stage *maker;
    const wg_product *product;
    uint64_t digest;
} wg_watched;

bool wg_watch_products(wg_context *context, const wg_stage *running, const wg_world *world,
                       wg_watch *watch)
{
    const wg_stage *const *later = wg_stages;
    for (const wg_stage *const *stage = wg_stages; *stage; stage++)
        if (*stage == running)
            later = stage + 1;
    *watch = (wg_watch){world->space};
    for (; *later; later++)
        for (const wg_product *product = (*later)->products; product && product->parts; product++)
            if (product->from && (!product->only_with || wg_get(world, product->only_with)) &&
                wg_has_any_part(world, product->parts) &&
                !WG_PUSH(context, watch->products,
                         (wg_watched){*later, product, wg_parts_digest(world, product->from)}))
                return false;
    return true;
}

bool wg_drop_stale(wg_context *context, const wg_watch *watch, wg_world *world)
{
    /* In another space it is another world, and the stage has chosen what to bring. */
    if (world->space.kind != watch->space.kind || watch->products.count == 0)
        return true;
    wg_sink makers = wg_sink_to_memory(context);
    const wg_stage *named = NULL;
    for (size_t i = 0; i < watch->products.count; i++) {
        const wg_watched *watched = &watch->products.items[i];
        if (wg_parts_digest(world, watched->product->from) == watched->digest)
            continue;
        wg_drop(world, watched->product->parts);
        if (watched->maker != named)
            wg_put_format(&makers, "%swgen-%s", named ? ", " : "", watched->maker->definition.name);
        named = watched->maker;
    }
    if (named && wg_sink_text(&makers))
        wg_warn(context, "this drops later stages' work, which no longer fits; run %s again",
                makers.bytes);
    return !wg_failed(context);
}
