#include "base/shelf.h"

#include "base/memory.h"

#include <stdatomic.h>

static const void *fill_place(wg_context *context, struct wg_shelf_place *place,
                              const wg_source *source, wg_file_reader *read)
{
    wg_context reader = wg_context_child(context);
    const void *thing = read(&reader, source);
    if (!thing || wg_failed(&reader)) {
        wg_pass_error(context, &reader);
        wg_context_close(&reader);
        place->bytes = NULL;
        return NULL;
    }
    place->memory = reader.scratch;
    place->thing = thing;
    return thing;
}

/* No thread waits for another: if a place is still being filled, it reads the file for itself. */
const void *wg_read_once(wg_context *context, const char *folder, const wg_source *source,
                         wg_file_reader *read)
{
    wg_shelf *shelf = context->host.shelf;
    wg_source ours = wg_shared(folder, source->name);
    for (int i = 0; shelf && ours.bytes && ours.bytes == source->bytes && i < WG_SHELF_PLACES;
         i++) {
        struct wg_shelf_place *place = &shelf->places[i];
        const char *bytes = NULL;
        if (atomic_compare_exchange_strong(&place->bytes, &bytes, ours.bytes))
            return fill_place(context, place, &ours, read);
        const void *thing = place->thing;
        if (thing && place->bytes == ours.bytes)
            return thing;
        if (bytes == ours.bytes)
            break;
    }
    return read(context, source);
}

void wg_shelf_clear(wg_shelf *shelf)
{
    for (int i = 0; i < WG_SHELF_PLACES; i++)
        wg_pool_clear(&shelf->places[i].memory);
}
