/* Reading a real number of any width on the host. */
#ifndef CVT_RT_REALS_H
#define CVT_RT_REALS_H

#include "schema.h"

#include <string.h>

static inline double cvt_rt_half_from(uint64_t bits)
{
    const uint64_t exponent = bits >> 10 & 31;
    const uint64_t fraction = bits & 1023;
    double real = (double)(exponent ? (1024 + fraction) << (exponent - 1) : fraction) * 0x1p-24;
    /* By their bits, since -ffast-math has no NaN, no infinity and no -0. */
    uint64_t wide = (uint64_t)0x7ff << 52 | fraction << 42;
    if (exponent != 31) memcpy(&wide, &real, sizeof wide);
    wide |= bits >> 15 << 63;
    memcpy(&real, &wide, sizeof real);
    return real;
}

/* Every platform that CUDA runs on is little-endian. */
static inline double cvt_rt_real_from(cvt_rt_form form, size_t size, uint64_t bits)
{
    double wide = 0;
    float narrow = 0;
    if (form == CVT_RT_FORM_HALF) return cvt_rt_half_from(bits);
    if (form == CVT_RT_FORM_BFLOAT16) bits <<= 16;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &bits, sizeof narrow);
    return size == sizeof wide ? wide : narrow;
}

#endif
