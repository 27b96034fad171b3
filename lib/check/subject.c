/* What the checks of every family do with their subject. */
#include "check/check.h"

#include "base/format.h"
#include <stdarg.h>

bool wg_held(const wg_subject *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wg_print_list(subject->detail, WG_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    return true;
}

bool wg_promised_number(wg_context *context, const wg_subject *subject, double low, double high,
                        double *value)
{
    return (wg_parse_number(subject->value, value) && *value >= low && *value <= high) ||
           wg_fail(context, "this takes a number from %g to %g, not '%.40s'", low, high,
                   subject->value);
}
