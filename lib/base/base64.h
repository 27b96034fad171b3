/* Bytes as text (RFC 4648). */
#ifndef WG_BASE_BASE64_H
#define WG_BASE_BASE64_H

#include "base/sink.h"

void wg_put_base64(wg_sink *sink, const uint8_t *bytes, size_t size);

#endif
