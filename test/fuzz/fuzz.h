/* What libFuzzer calls, and its input as one of our files. */
#ifndef WG_FUZZ_H
#define WG_FUZZ_H

#include "base/memory.h"
#include "base/source.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline wg_source fuzz_source(wg_context *context, const uint8_t *data, size_t size)
{
    char *bytes = WG_NEW(context, char, size + 1);
    if (!bytes)
        abort();
    if (size > 0)
        memcpy(bytes, data, size);
    return (wg_source){"fuzz", bytes, size, false};
}

#endif
