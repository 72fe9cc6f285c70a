/* How two values of a reduction combine, as in the algorithms: sums of integers wrap, a NaN is
 * skipped by the extremes, and -0 is less than +0. */
#ifndef CVT_RT_KERNELS_MERGE_H
#define CVT_RT_KERNELS_MERGE_H

#include "cvt/rt/primitives.h"

#define CVT_RT_DEFINE_MERGE(name, type, result)            \
    CVT_RT_INLINE type cvt_rt_merge_##name(type a, type b) \
    {                                                      \
        return result;                                     \
    }

#define CVT_RT_DEFINE_INTEGER_MERGES(name, type, bits)               \
    CVT_RT_DEFINE_MERGE(sum_##name, type, (type)((bits)a + (bits)b)) \
    CVT_RT_DEFINE_MERGE(min_##name, type, b < a ? b : a)             \
    CVT_RT_DEFINE_MERGE(max_##name, type, b > a ? b : a)

/* Reals are compared by their bits, which holds under fast math too. `a` is never a NaN. */
#define CVT_RT_DEFINE_REAL_MERGES(name, type, signed_bits, magnitude)              \
    CVT_RT_INLINE signed_bits cvt_rt_order_##name(type x)                          \
    {                                                                              \
        signed_bits bits;                                                          \
        CVT_RT_MEMCPY(&bits, &x, sizeof x);                                        \
        return bits < 0 ? bits ^ (magnitude) : bits;                               \
    }                                                                              \
    CVT_RT_INLINE bool cvt_rt_precedes_##name(type x, type y, type newcomer)       \
    {                                                                              \
        return cvt_rt_order_##name(x) < cvt_rt_order_##name(y) &&                  \
            !cvt_rt_is_nan(&newcomer, sizeof newcomer);                            \
    }                                                                              \
    CVT_RT_DEFINE_MERGE(sum_##name, type, a + b)                                   \
    CVT_RT_DEFINE_MERGE(min_##name, type, cvt_rt_precedes_##name(b, a, b) ? b : a) \
    CVT_RT_DEFINE_MERGE(max_##name, type, cvt_rt_precedes_##name(a, b, b) ? b : a)

CVT_RT_DEFINE_INTEGER_MERGES(i32, int32_t, uint32_t)
CVT_RT_DEFINE_INTEGER_MERGES(u32, uint32_t, uint32_t)
CVT_RT_DEFINE_INTEGER_MERGES(i64, int64_t, uint64_t)
CVT_RT_DEFINE_INTEGER_MERGES(u64, uint64_t, uint64_t)
CVT_RT_DEFINE_REAL_MERGES(f32, float, int32_t, INT32_MAX)
CVT_RT_DEFINE_REAL_MERGES(f64, double, int64_t, INT64_MAX)

#endif
