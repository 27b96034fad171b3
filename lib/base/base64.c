#include "base/base64.h"

void wg_put_base64(wg_sink *sink, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t taken = WG_MIN(size - at, 3);
        uint32_t group = 0;
        for (size_t byte = 0; byte < taken; byte++)
            group |= (uint32_t)bytes[at + byte] << (16 - 8 * byte);
        for (size_t digit = 0; digit < 4; digit++)
            wg_put_char(sink,
                        (char)(digit <= taken ? digits[group >> (18 - 6 * digit) & 63] : '='));
    }
}
