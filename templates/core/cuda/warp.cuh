// Combining the values of a full warp, or of a block.
#ifndef CVT_RT_CUDA_WARP_CUH
#define CVT_RT_CUDA_WARP_CUH

#include "launch.cuh"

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

struct block_sums {
    size_t through_me, all;
};

// Every thread of the block calls it.
__device__ inline block_sums sum_over_block(size_t value)
{
    __shared__ size_t of_warp[block_threads / warp_threads];
    value = warp_inclusive_sum(value);
    if (threadIdx.x % warp_threads == warp_threads - 1) of_warp[threadIdx.x / warp_threads] = value;
    __syncthreads();
    block_sums sums = {value, 0};
    for (unsigned warp = 0; warp < block_threads / warp_threads; warp++) {
        if (warp < threadIdx.x / warp_threads) sums.through_me += of_warp[warp];
        sums.all += of_warp[warp];
    }
    __syncthreads();
    return sums;
}

} // namespace cvt_rt_cuda

#endif
