#include "base/number.h"

#include "base/format.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIX_PLACES = 6,
    KEPT_DIGITS = 18,
    EXPONENT_LIMIT = 99999,
    /* Up to this many digits and places, a quotient of doubles rounds to the nearest float. */
    QUICK_DIGITS = 9,
    QUICK_PLACES = 12
};

static const uint64_t power_of_ten[KEPT_DIGITS + 1] = {1,
                                                       10,
                                                       100,
                                                       1000,
                                                       10000,
                                                       100000,
                                                       1000000,
                                                       10000000,
                                                       100000000,
                                                       1000000000,
                                                       10000000000,
                                                       100000000000,
                                                       1000000000000,
                                                       10000000000000,
                                                       100000000000000,
                                                       1000000000000000,
                                                       10000000000000000,
                                                       100000000000000000,
                                                       1000000000000000000};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

wg_fix wg_fix_from_double(double value)
{
    double limit = (double)(WG_FIX_LIMIT - 1), scaled = rint(value * (double)WG_FIX_ONE);
    return (wg_fix)WG_CLAMP(scaled, -limit, limit);
}

bool wg_parse_integer(const char *text, int64_t low, int64_t high, int64_t *value)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    int64_t magnitude = 0;
    do {
        if (!is_digit(*text) || magnitude > (INT64_MAX - (*text - '0')) / 10)
            return false;
        magnitude = magnitude * 10 + (*text - '0');
    } while (*++text);
    int64_t result = negative ? -magnitude : magnitude;
    if (result < low || result > high)
        return false;
    *value = result;
    return true;
}

bool wg_parse_int(const char *text, int low, int high, int *value)
{
    int64_t wide;
    if (!wg_parse_integer(text, low, high, &wide))
        return false;
    *value = (int)wide;
    return true;
}

/* digits times ten to the exponent, with digits past the eighteenth cut off. */
typedef struct decimal {
    bool negative;
    uint64_t digits;
    int64_t exponent;
} decimal;

static bool parse_decimal(const char *text, decimal *number)
{
    *number = (decimal){.negative = *text == '-'};
    text += *text == '-' || *text == '+';
    bool any = false, fraction = false;
    for (; is_digit(*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        any = true;
        if (number->digits < power_of_ten[KEPT_DIGITS - 1]) {
            number->digits = number->digits * 10 + (uint64_t)(*text - '0');
            number->exponent -= fraction;
        } else {
            number->exponent += !fraction;
        }
    }
    int64_t shift = 0;
    if (*text && !((*text == 'e' || *text == 'E') &&
                   wg_parse_integer(text + 1, -EXPONENT_LIMIT, EXPONENT_LIMIT, &shift)))
        return false;
    number->exponent += shift;
    return any;
}

bool wg_parse_fix(const char *text, wg_fix *value)
{
    decimal number;
    if (!parse_decimal(text, &number))
        return false;
    int64_t shift = number.exponent + FIX_PLACES;
    uint64_t magnitude = 0;
    if (shift < 0 && shift >= -KEPT_DIGITS)
        magnitude = (number.digits + power_of_ten[-shift] / 2) / power_of_ten[-shift];
    else if (shift >= 0 && number.digits &&
             (shift > KEPT_DIGITS ||
              __builtin_mul_overflow(number.digits, power_of_ten[shift], &magnitude)))
        return false;
    if (magnitude >= (uint64_t)WG_FIX_LIMIT)
        return false;
    *value = number.negative ? -(wg_fix)magnitude : (wg_fix)magnitude;
    return true;
}

bool wg_parse_number(const char *text, double *value)
{
    wg_fix fix;
    if (!wg_parse_fix(text, &fix))
        return false;
    *value = wg_fix_to_double(fix);
    return true;
}

bool wg_parse_double(const char *text, double *value)
{
    decimal number;
    if (!parse_decimal(text, &number))
        return false;
    double magnitude = (double)number.digits;
    for (int64_t left = number.exponent, step; left != 0 && magnitude > 0; left -= step) {
        step = WG_CLAMP(left, -KEPT_DIGITS, KEPT_DIGITS);
        magnitude = step > 0 ? magnitude * (double)power_of_ten[step]
                             : magnitude / (double)power_of_ten[-step];
        /* The largest double, as it is written, may round up past itself. */
        if (!isfinite(magnitude) && left == step)
            magnitude = DBL_MAX;
        if (!isfinite(magnitude))
            return false;
    }
    *value = number.negative ? -magnitude : magnitude;
    return true;
}

static float quick_float(uint64_t digits, int64_t places)
{
    return (float)((double)digits / (double)power_of_ten[places]);
}

bool wg_parse_float(const char *text, float *value)
{
    decimal number;
    if (!parse_decimal(text, &number))
        return false;
    if (number.digits < power_of_ten[QUICK_DIGITS] && number.exponent <= 0 &&
        number.exponent >= -QUICK_PLACES) {
        float magnitude = quick_float(number.digits, -number.exponent);
        *value = number.negative ? -magnitude : magnitude;
        return true;
    }
    char pointless[2 * WG_NUMBER_SIZE]; /* so that the locale has no say */
    wg_print(pointless, sizeof pointless, "%s%llue%lld", number.negative ? "-" : "",
             (unsigned long long)number.digits, (long long)number.exponent);
    *value = strtof(pointless, NULL);
    return isfinite(*value);
}

/* Parts the text at `mark`; without one, both halves are the whole. */
static bool split(const char *text, const char *mark, char first[WG_NUMBER_SIZE],
                  const char **second)
{
    const char *at = strstr(text, mark);
    size_t length = at ? (size_t)(at - text) : strlen(text);
    if (length >= WG_NUMBER_SIZE)
        return false;
    memcpy(first, text, length);
    first[length] = '\0';
    *second = at ? at + strlen(mark) : text;
    return true;
}

bool wg_parse_range(const char *text, int low, int high, wg_range *range)
{
    char first[WG_NUMBER_SIZE] = "";
    const char *second;
    return split(text, "..", first, &second) && wg_parse_int(first, low, high, &range->low) &&
           wg_parse_int(second, range->low, high, &range->high);
}

bool wg_parse_size(const char *text, int low, int high, wg_size *size)
{
    char first[WG_NUMBER_SIZE] = "";
    const char *second;
    return split(text, strchr(text, 'X') ? "X" : "x", first, &second) &&
           wg_parse_int(first, low, high, &size->width) &&
           wg_parse_int(second, low, high, &size->height);
}

bool wg_parse_pair(const char *text, wg_pair *pair)
{
    char first[WG_NUMBER_SIZE] = "";
    const char *second;
    return split(text, ",", first, &second) && second != text && wg_parse_number(first, &pair->x) &&
           wg_parse_number(second + strspn(second, " "), &pair->y);
}

static size_t format_decimal(char *text, bool negative, uint64_t digits, int places)
{
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char backwards[WG_NUMBER_SIZE];
    size_t count = 0, length = 0;
    for (int place = 0; digits || place <= places; place++, digits /= 10) {
        if (place == places && places > 0)
            backwards[count++] = '.';
        backwards[count++] = (char)('0' + digits % 10);
    }
    if (negative)
        text[length++] = '-';
    while (count > 0)
        text[length++] = backwards[--count];
    text[length] = '\0';
    return length;
}

static uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

size_t wg_format_integer(char text[WG_NUMBER_SIZE], int64_t value)
{
    return format_decimal(text, value < 0, magnitude_of(value), 0);
}

size_t wg_format_fix(char text[WG_NUMBER_SIZE], wg_fix value)
{
    return format_decimal(text, value < 0, magnitude_of(value), FIX_PLACES);
}

size_t wg_format_float(char text[WG_NUMBER_SIZE], float value)
{
    float magnitude = fabsf(value);
    for (int places = 0; places <= QUICK_PLACES; places++) {
        double scaled = (double)magnitude * (double)power_of_ten[places] + 0.5;
        if (!(scaled < (double)power_of_ten[QUICK_DIGITS]))
            break;
        if (quick_float((uint64_t)scaled, places) == magnitude)
            return format_decimal(text, signbit(value), (uint64_t)scaled, places);
    }
    return wg_print(text, WG_NUMBER_SIZE, "%.9g", (double)value);
}
