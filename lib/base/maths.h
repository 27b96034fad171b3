/* Functions that give the same bits on every machine, to about 1e-14. Of libm, use only what
 * is exactly specified: sqrt, floor, ceil, trunc, round, rint, fabs, fmod, copysign, frexp,
 * ldexp, fmin and fmax. */
#ifndef WG_BASE_MATHS_H
#define WG_BASE_MATHS_H

#include <math.h>

#define WG_PI 3.14159265358979323846
#define WG_DEGREE (WG_PI / 180) /* in radians */

double wg_sin(double radians);
double wg_cos(double radians);
double wg_tan(double radians);
/* Exact at every multiple of 90. */
void wg_sin_cos_degrees(double degrees, double *sine, double *cosine);
double wg_atan(double value);
double wg_atan2(double y, double x);
double wg_asin(double value); /* clamps to -1..1 */
double wg_acos(double value); /* clamps to -1..1 */
double wg_exp(double value);
double wg_log(double value);                 /* value > 0 */
double wg_pow(double base, double exponent); /* base >= 0 */

static inline float wg_lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* Clamped to 0..1; NaN gives 0. */
static inline float wg_saturate(float value)
{
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

/* 0 at `from`, easing to 1 at `to`, which may be the lower. */
static inline float wg_smoothstep(float from, float to, float value)
{
    float share = wg_saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

#endif
