/* Elementary functions that give the same bits on every processor, which the C library's do not.
 * Only SLEEF's "cinz" family promises that. sqrt() is correctly rounded, and so is safe. */
#ifndef PDEME_INTERNAL_ELEMENTARY_H
#define PDEME_INTERNAL_ELEMENTARY_H

#include <math.h>
#include <sleef.h>

static inline double pdeme_sin(double x)
{
    return Sleef_cinz_sind1_u35purec(x);
}

static inline double pdeme_cos(double x)
{
    return Sleef_cinz_cosd1_u35purec(x);
}

static inline double pdeme_atan(double x)
{
    return Sleef_cinz_atand1_u35purec(x);
}

static inline double pdeme_exp(double x)
{
    return Sleef_cinz_expd1_u10purec(x);
}

static inline double pdeme_log_of(double x)
{
    return Sleef_cinz_logd1_u10purec(x);
}

static inline double pdeme_pow(double x, double y)
{
    return Sleef_cinz_powd1_u10purec(x, y);
}

static inline double pdeme_erfc(double x)
{
    return Sleef_cinz_erfcd1_u15purec(x);
}

static inline double pdeme_square(double x)
{
    return x * x;
}

#endif
