/* Each function reduces its argument to a short interval, and sums a Taylor series there. */
#include "base/maths.h"

#include "base/context.h"

#include <float.h>

_Static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16,
               "arithmetic must round to each type's own precision; on x86, use -mfpmath=sse");

/* Constants split in two, so that a whole multiple of the first part is exact. */
#define HALF_PI_HIGH 0x1.921fb544p0
#define HALF_PI_LOW 0x1.0b4611a626331p-34
#define LOG_2_HIGH 0x1.62e42feep-1
#define LOG_2_LOW 0x1.a39ef35793c76p-33

#define ROOT_3 1.7320508075688772935
#define ROOT_HALF 0.70710678118654752440
#define EXP_LIMIT 800.0 /* past which exp is 0 or infinite */

static const double inverse_factorial[] = {1.0,
                                           1.0,
                                           1.0 / 2,
                                           1.0 / 6,
                                           1.0 / 24,
                                           1.0 / 120,
                                           1.0 / 720,
                                           1.0 / 5040,
                                           1.0 / 40320,
                                           1.0 / 362880,
                                           1.0 / 3628800,
                                           1.0 / 39916800,
                                           1.0 / 479001600,
                                           1.0 / 6227020800,
                                           1.0 / 87178291200,
                                           1.0 / 1307674368000};
static const double inverse_odd[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                     1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};

/* The sum of x^i times every `step`th coefficient. */
static inline double series(double x, const double *coefficients, int step, int terms)
{
    double sum = 0;
#pragma GCC unroll 16
    for (int i = terms - 1; i >= 0; i--)
        sum = sum * x + coefficients[i * step];
    return sum;
}

/* The sine of `quarters` right angles and a rest of at most half of one. */
static double sine_in_quarter(double quarters, double rest)
{
    if (!(fabs(quarters) < 0x1p52))
        return 0;
    int64_t quarter = (int64_t)quarters;
    double value = quarter & 1 ? series(-rest * rest, inverse_factorial, 2, 8)
                               : rest * series(-rest * rest, inverse_factorial + 1, 2, 8);
    return quarter & 2 ? 0 - value : value;
}

static double shifted_sine(double radians, double shift)
{
    double quarters = rint(radians * (2 / WG_PI));
    double rest = radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW;
    return sine_in_quarter(quarters + shift, rest);
}

double wg_sin(double radians)
{
    return shifted_sine(radians, 0);
}

double wg_cos(double radians)
{
    return shifted_sine(radians, 1);
}

double wg_tan(double radians)
{
    return wg_sin(radians) / wg_cos(radians);
}

void wg_sin_cos_degrees(double degrees, double *sine, double *cosine)
{
    double quarters = rint(degrees / 90), rest = (degrees - 90 * quarters) * WG_DEGREE;
    *sine = sine_in_quarter(quarters, rest);
    *cosine = sine_in_quarter(quarters + 1, rest);
}

/* For 0 to 1. Past tan 15 degrees, turns back by 30. */
static double small_atan(double value)
{
    double turned = 0;
    if (value > 2 - ROOT_3) {
        value = (value * ROOT_3 - 1) / (value + ROOT_3);
        turned = WG_PI / 6;
    }
    return turned + value * series(-value * value, inverse_odd, 1, 12);
}

double wg_atan2(double y, double x)
{
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = up > across ? WG_PI / 2 - small_atan(across / up) : small_atan(up / across);
    if (x < 0)
        angle = WG_PI - angle;
    return y < 0 ? -angle : angle;
}

double wg_atan(double value)
{
    return wg_atan2(value, 1);
}

double wg_asin(double value)
{
    value = WG_CLAMP(value, -1, 1);
    return wg_atan2(value, sqrt((1 - value) * (1 + value)));
}

double wg_acos(double value)
{
    value = WG_CLAMP(value, -1, 1);
    return wg_atan2(sqrt((1 - value) * (1 + value)), value);
}

double wg_exp(double value)
{
    value = WG_CLAMP(value, -EXP_LIMIT, EXP_LIMIT);
    double twos = rint(value * (1 / (LOG_2_HIGH + LOG_2_LOW)));
    double rest = value - twos * LOG_2_HIGH - twos * LOG_2_LOW;
    return ldexp(series(rest, inverse_factorial, 1, 13), (int)twos);
}

double wg_log(double value)
{
    if (!(value > 0))
        return -HUGE_VAL;
    int twos = 0;
    double rest = frexp(value, &twos);
    if (rest < ROOT_HALF) {
        rest *= 2;
        twos--;
    }
    double ratio = (rest - 1) / (rest + 1);
    double logarithm = 2 * ratio * series(ratio * ratio, inverse_odd, 1, 10);
    return twos * LOG_2_HIGH + (logarithm + twos * LOG_2_LOW);
}

double wg_pow(double base, double exponent)
{
    return exponent == 0 ? 1 : wg_exp(exponent * wg_log(base));
}
