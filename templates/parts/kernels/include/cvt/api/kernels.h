/* What the body of a kernel can use, on a GPU and on the host. */
#ifndef CVT_API_KERNELS_H
#define CVT_API_KERNELS_H

#include "../rt/primitives.h"

/* Goes before a kernel's body, and before each function that the body calls. */
#define CVT_FUNCTION CVT_RT_INLINE

/* NOLINTBEGIN(bugprone-macro-parentheses): it is a type. */
#define CVT_RT_ELEMENT_ATOMIC(operation, name, type, as)                           \
    CVT_RT_INLINE type CVT_RT_ATOMIC_NAME(operation, name)(type * pointer, type x) \
    {                                                                              \
        return (type)cvt_rt_atomic_##operation##_##as(pointer, x);                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define CVT_RT_ELEMENT_ATOMICS(operation)                             \
    CVT_RT_ELEMENT_ATOMIC(operation, int, int, i32)                   \
    CVT_RT_ELEMENT_ATOMIC(operation, unsigned, unsigned, u32)         \
    CVT_RT_ELEMENT_ATOMIC(operation, long, long, i64)                 \
    CVT_RT_ELEMENT_ATOMIC(operation, ulong, unsigned long, u64)       \
    CVT_RT_ELEMENT_ATOMIC(operation, llong, long long, i64)           \
    CVT_RT_ELEMENT_ATOMIC(operation, ullong, unsigned long long, u64) \
    CVT_RT_ELEMENT_ATOMIC(operation, float, float, f32)               \
    CVT_RT_ELEMENT_ATOMIC(operation, double, double, f64)

/* Atomics on any 32- or 64-bit number: cvt_atomic_add(pointer, x), and likewise _min, _max and
 * _exchange. Each returns what was there before. They are relaxed, and hold among one GPU's
 * threads or among host threads. Signed sums wrap, and a NaN loses a _min or a _max. */
#ifdef __cplusplus
#define CVT_RT_ATOMIC_NAME(operation, name) cvt_atomic_##operation
#else
#define CVT_RT_ATOMIC_NAME(operation, name) cvt_rt_##operation##_##name
/* clang-format off */
#define CVT_RT_ATOMIC_FOR(operation, pointer)                 \
    _Generic((pointer),                                       \
        int *: cvt_rt_##operation##_int,                      \
        unsigned *: cvt_rt_##operation##_unsigned,            \
        long *: cvt_rt_##operation##_long,                    \
        unsigned long *: cvt_rt_##operation##_ulong,          \
        long long *: cvt_rt_##operation##_llong,              \
        unsigned long long *: cvt_rt_##operation##_ullong,    \
        float *: cvt_rt_##operation##_float,                  \
        double *: cvt_rt_##operation##_double)
/* clang-format on */
#define cvt_atomic_add(pointer, x) CVT_RT_ATOMIC_FOR(add, pointer)(pointer, x)
#define cvt_atomic_min(pointer, x) CVT_RT_ATOMIC_FOR(min, pointer)(pointer, x)
#define cvt_atomic_max(pointer, x) CVT_RT_ATOMIC_FOR(max, pointer)(pointer, x)
#define cvt_atomic_exchange(pointer, x) CVT_RT_ATOMIC_FOR(exchange, pointer)(pointer, x)
#endif

CVT_RT_ELEMENT_ATOMICS(add)
CVT_RT_ELEMENT_ATOMICS(min)
CVT_RT_ELEMENT_ATOMICS(max)
CVT_RT_ELEMENT_ATOMICS(exchange)

#endif
