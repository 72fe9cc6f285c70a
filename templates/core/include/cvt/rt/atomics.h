/* Relaxed atomics on 32- and 64-bit numbers, among one GPU's threads or among host threads.
 * Each returns the value that was there before. */
#ifndef CVT_RT_ATOMICS_H
#define CVT_RT_ATOMICS_H

#include "base.h"

/* For a float or a double. Under -ffast-math a compiler assumes that there are no NaNs, so this
 * goes by the bits, and hides from it where they came from. */
CVT_RT_INLINE bool cvt_rt_is_nan(const void *real, size_t size)
{
    unsigned long long bits = 0;
#ifdef __CUDA_ARCH__
    memcpy(&bits, real, size);
    asm("" : "+l"(bits));
#else
    __builtin_memcpy(&bits, real, size);
    __asm__("" : "+r"(bits));
#endif
    return size == 4 ? (bits & 0x7fffffffU) > 0x7f800000U
                     : (bits & 0x7fffffffffffffffU) > 0x7ff0000000000000U;
}

/* Whether `value` takes the place of `old`. As with fmin and fmax, a NaN loses to any number. */
#define CVT_RT_BEATS(is_better) \
    (!cvt_rt_is_nan(&value, sizeof value) && (cvt_rt_is_nan(&old, sizeof old) || (is_better)))

#ifdef __CUDA_ARCH__
#define CVT_RT_DEFINE_ATOMIC(name, type, intrinsic, update)           \
    CVT_RT_INLINE type cvt_rt_atomic_##name(void *target, type value) \
    {                                                                 \
        return intrinsic((type *)target, value);                      \
    }

/* CUDA has no floating-point atomicMin or atomicMax. Most values lose without a write. */
extern "C++" template <class Bits, class Real>
__device__ inline Real cvt_rt_replace_if_better(Real *target, Real value, bool greater_wins)
{
    Bits wanted;
    memcpy(&wanted, &value, sizeof value);
    Bits seen = *(volatile Bits *)target;
    for (;;) {
        Real old;
        memcpy(&old, &seen, sizeof old);
        if (!CVT_RT_BEATS(greater_wins ? value > old : value < old)) return old;
        const Bits found = atomicCAS((Bits *)target, seen, wanted);
        if (found == seen) return old;
        seen = found;
    }
}

__device__ inline double cvt_rt_add_f64(double *target, double value)
{
#if __CUDA_ARCH__ >= 600
    return atomicAdd(target, value);
#else
    /* CUDA 12 still builds for GPUs that lack it, and does so by default. */
    for (;;) {
        const double old = *(volatile double *)target;
        const unsigned long long seen = __double_as_longlong(old);
        const unsigned long long sum = __double_as_longlong(old + value);
        if (atomicCAS((unsigned long long *)target, seen, sum) == seen) return old;
    }
#endif
}

#define CVT_RT_MIN_F32(target, value) cvt_rt_replace_if_better<unsigned>(target, value, false)
#define CVT_RT_MAX_F32(target, value) cvt_rt_replace_if_better<unsigned>(target, value, true)
#define CVT_RT_MIN_F64(target, value) \
    cvt_rt_replace_if_better<unsigned long long>(target, value, false)
#define CVT_RT_MAX_F64(target, value) \
    cvt_rt_replace_if_better<unsigned long long>(target, value, true)
#define CVT_RT_ADD_I64(target, value) \
    (long long)atomicAdd((unsigned long long *)(target), (unsigned long long)(value))
#else
#define CVT_RT_DEFINE_ATOMIC(name, type, intrinsic, update)                          \
    CVT_RT_INLINE type cvt_rt_atomic_##name(void *target, type value)                \
    {                                                                                \
        type old;                                                                    \
        type next;                                                                   \
        __atomic_load((type *)target, &old, __ATOMIC_RELAXED);                       \
        do next = (update);                                                          \
        while (!__atomic_compare_exchange(                                           \
            (type *)target, &old, &next, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)); \
        return old;                                                                  \
    }
#endif

/* Signed sums wrap. */
#define CVT_RT_LESSER_REAL (CVT_RT_BEATS(value < old) ? value : old)
#define CVT_RT_GREATER_REAL (CVT_RT_BEATS(value > old) ? value : old)
#define CVT_RT_LESSER (value < old ? value : old)
#define CVT_RT_GREATER (value > old ? value : old)

CVT_RT_DEFINE_ATOMIC(add_i32, int, atomicAdd, (int)((unsigned)old + (unsigned)value))
CVT_RT_DEFINE_ATOMIC(min_i32, int, atomicMin, CVT_RT_LESSER)
CVT_RT_DEFINE_ATOMIC(max_i32, int, atomicMax, CVT_RT_GREATER)
CVT_RT_DEFINE_ATOMIC(add_u32, unsigned, atomicAdd, old + value)
CVT_RT_DEFINE_ATOMIC(min_u32, unsigned, atomicMin, CVT_RT_LESSER)
CVT_RT_DEFINE_ATOMIC(max_u32, unsigned, atomicMax, CVT_RT_GREATER)
CVT_RT_DEFINE_ATOMIC(add_i64, long long, CVT_RT_ADD_I64, (long long)((size_t)old + (size_t)value))
CVT_RT_DEFINE_ATOMIC(min_i64, long long, atomicMin, CVT_RT_LESSER)
CVT_RT_DEFINE_ATOMIC(max_i64, long long, atomicMax, CVT_RT_GREATER)
CVT_RT_DEFINE_ATOMIC(add_u64, unsigned long long, atomicAdd, old + value)
CVT_RT_DEFINE_ATOMIC(min_u64, unsigned long long, atomicMin, CVT_RT_LESSER)
CVT_RT_DEFINE_ATOMIC(max_u64, unsigned long long, atomicMax, CVT_RT_GREATER)
CVT_RT_DEFINE_ATOMIC(add_f32, float, atomicAdd, old + value)
CVT_RT_DEFINE_ATOMIC(min_f32, float, CVT_RT_MIN_F32, CVT_RT_LESSER_REAL)
CVT_RT_DEFINE_ATOMIC(max_f32, float, CVT_RT_MAX_F32, CVT_RT_GREATER_REAL)
CVT_RT_DEFINE_ATOMIC(add_f64, double, cvt_rt_add_f64, old + value)
CVT_RT_DEFINE_ATOMIC(min_f64, double, CVT_RT_MIN_F64, CVT_RT_LESSER_REAL)
CVT_RT_DEFINE_ATOMIC(max_f64, double, CVT_RT_MAX_F64, CVT_RT_GREATER_REAL)

#endif
