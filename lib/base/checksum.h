/* The CRC-32 of zlib, gzip and PNG. */
#ifndef WG_BASE_CHECKSUM_H
#define WG_BASE_CHECKSUM_H

#include "base/context.h"

/* Carries on from `checksum`, which starts at 0. */
uint32_t wg_crc32(const wg_context *context, uint32_t checksum, const void *bytes, size_t size);

#endif
