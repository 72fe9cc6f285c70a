/* The warp and atomic operations that everything else is built from. The code of each kind of
 * processor has one file that defines them all, and nothing else names an intrinsic.
 *
 * Atomics hold among one GPU's threads or among host threads. They are relaxed unless so named, and
 * those that change a value return what was there before. A host thread is a warp of one lane. */
#ifndef CVT_RT_PRIMITIVES_H
#define CVT_RT_PRIMITIVES_H

#include "base.h"

/* For code whose arguments are constants, which inlining is to specialize it to. */
#ifdef __CUDACC__
#define CVT_RT_SPECIALIZED __host__ __device__ __forceinline__
#else
#define CVT_RT_SPECIALIZED CVT_RT_INLINE __attribute__((always_inline))
#endif

/* Of a float or a double. */
CVT_RT_INLINE bool cvt_rt_bits_are_nan(unsigned long long bits, size_t size)
{
    return size == 4 ? (bits & 0x7fffffffU) > 0x7f800000U
                     : (bits & 0x7fffffffffffffffU) > 0x7ff0000000000000U;
}

/* Whether `value` takes the place of `old`. As with fmin and fmax, a NaN loses to any number. */
#define CVT_RT_BEATS(is_better) \
    (!cvt_rt_is_nan(&value, sizeof value) && (cvt_rt_is_nan(&old, sizeof old) || (is_better)))

#ifdef __CUDA_ARCH__
#include "primitives_cuda.h"
#else
#include "primitives_host.h"
#endif

/* A poll of some of a warp's lanes, without the votes of the others. */
CVT_RT_SPECIALIZED cvt_rt_lanes cvt_rt_lanes_where(cvt_rt_lanes lanes, bool condition)
{
    return cvt_rt_poll_warp(lanes, condition) & lanes;
}

#endif
