// Combining the values of a full warp.
#ifndef CVT_RT_CUDA_WARP_CUH
#define CVT_RT_CUDA_WARP_CUH

#include "core/cuda/launch.cuh"

namespace cvt_rt_cuda {

// These two give every lane the result.
__device__ inline size_t warp_max(size_t value)
{
    for (unsigned step = warp_threads / 2; step > 0; step /= 2) {
        const size_t other = CVT_RT_FROM_PARTNER(CVT_RT_ALL_LANES, value, step);
        value = other > value ? other : value;
    }
    return value;
}

__device__ inline size_t warp_sum(size_t value)
{
    for (unsigned step = warp_threads / 2; step > 0; step /= 2)
        value += CVT_RT_FROM_PARTNER(CVT_RT_ALL_LANES, value, step);
    return value;
}

__device__ inline size_t warp_inclusive_sum(size_t value)
{
    for (unsigned step = 1; step < warp_threads; step *= 2) {
        const size_t below = CVT_RT_FROM_BELOW(CVT_RT_ALL_LANES, value, step);
        if (threadIdx.x % warp_threads >= step) value += below;
    }
    return value;
}

} // namespace cvt_rt_cuda

#endif
