/* snprintf and vsnprintf, with a point in every decimal whatever the host's locale. */
#ifndef WG_BASE_FORMAT_H
#define WG_BASE_FORMAT_H

#include "base/context.h"

#include <stdarg.h>

/* Each gives the length of the whole text, of which it writes what fits, terminated. A decimal
 * takes no field width. */
size_t wg_print(char *text, size_t size, const char *format, ...) WG_PRINTF(3, 4);
size_t wg_print_list(char *text, size_t size, const char *format, va_list arguments)
    WG_PRINTF(3, 0);

#endif
