/* What has been read from built-in files, kept from one call of the library to the next. */
#ifndef WG_BASE_SHELF_H
#define WG_BASE_SHELF_H

#include "base/source.h"

enum { WG_SHELF_PLACES = 16 };

/* Zeroed, it is empty. Any thread may take a place, by giving it a file's bytes. */
typedef struct wg_shelf {
    struct wg_shelf_place {
        const char *_Atomic bytes;
        const void *_Atomic thing;
        wg_pool memory;
    } places[WG_SHELF_PLACES];
} wg_shelf;

/* Gives scratch memory, or NULL on failure. For one file it must always give the same. */
typedef const void *wg_file_reader(wg_context *context, const wg_source *source);

/* What `read` gives for the file: from the host's shelf if it has one and the file is built into
 * that folder, or else afresh. */
const void *wg_read_once(wg_context *context, const char *folder, const wg_source *source,
                         wg_file_reader *read);
void wg_shelf_clear(wg_shelf *shelf);

#endif
