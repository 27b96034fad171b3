#include "base/checksum.h"

#include <zlib.h>

uint32_t wg_crc32(const wg_context *context, uint32_t checksum, const void *bytes, size_t size)
{
    (void)context;
    return (uint32_t)crc32_z(checksum, bytes, size);
}
