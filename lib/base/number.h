/* Numbers as text. A parser takes the whole string or refuses it. */
#ifndef WG_BASE_NUMBER_H
#define WG_BASE_NUMBER_H

#include "base/context.h"

/* A decimal of six places, in millionths. Its magnitude is below WG_FIX_LIMIT. */
typedef int64_t wg_fix;
#define WG_FIX_ONE INT64_C(1000000)
#define WG_FIX_LIMIT (INT64_C(1000000000) * WG_FIX_ONE)

/* A range of whole numbers, typed as A..B. */
typedef struct wg_range {
    int low, high;
} wg_range;

/* Typed as WxH, or as one number for both. */
typedef struct wg_size {
    int width, height;
} wg_size;

/* Typed as X,Y. */
typedef struct wg_pair {
    double x, y;
} wg_pair;

static inline double wg_fix_to_double(wg_fix value)
{
    return (double)value / (double)WG_FIX_ONE;
}

/* Rounded to the nearest, and held within the limit. */
wg_fix wg_fix_from_double(double value);

bool wg_parse_integer(const char *text, int64_t low, int64_t high, int64_t *value);
bool wg_parse_int(const char *text, int low, int high, int *value);
/* Takes an exponent too. Further places round to the nearest, halves away from zero. */
bool wg_parse_fix(const char *text, wg_fix *value);
/* As wg_parse_fix. */
bool wg_parse_number(const char *text, double *value);
/* Finite values only. The double is good to about 15 digits. */
bool wg_parse_double(const char *text, double *value);
bool wg_parse_float(const char *text, float *value);
/* A..B with A at most B, or one number for both. */
bool wg_parse_range(const char *text, int low, int high, wg_range *range);
bool wg_parse_size(const char *text, int low, int high, wg_size *size);
bool wg_parse_pair(const char *text, wg_pair *pair);

/* Each writes a terminated string, and returns its length. */
enum { WG_NUMBER_SIZE = 32 };
size_t wg_format_integer(char text[WG_NUMBER_SIZE], int64_t value);
size_t wg_format_fix(char text[WG_NUMBER_SIZE], wg_fix value);
/* The fewest decimal places that read back exactly; nine digits and an exponent at extremes. */
size_t wg_format_float(char text[WG_NUMBER_SIZE], float value);

#endif
