// Sharing a kernel's indices out among a GPU's threads.
#ifndef CVT_RT_CUDA_INDICES_CUH
#define CVT_RT_CUDA_INDICES_CUH

#include "core/cuda/launch.cuh"
#include "core/cuda/load_ahead.cuh"

namespace cvt_rt_cuda {

// Each has a thread of its own, unless there are more than the grid has.
template <class Visit>
__device__ __forceinline__ void for_each_index(size_t n, Visit visit)
{
#pragma unroll 1
    for (size_t i = thread_number(); i < n; i += thread_count()) visit(i);
}

// Where n is only a bound, few blocks stride over the indices, so the cost follows the size.
static inline shape shape_for_indices(size_t n, bool is_bound)
{
    constexpr size_t enough_blocks = 4096;
    return {is_bound ? blocks_for(cvt_rt_min(n, enough_blocks * block_threads)) : blocks_for(n)};
}

// For a grid that strides far. Taking several at once keeps their loads in flight together.
template <class Visit>
__device__ __forceinline__ void for_each_of_many_indices(size_t n, Visit visit)
{
    constexpr unsigned at_once = 4;
    const size_t stride = thread_count();
    size_t i = thread_number();
#pragma unroll 1
    for (; i < n && n - i > (at_once - 1) * stride; i += at_once * stride) {
#pragma unroll
        for (unsigned k = 0; k < at_once; k++) visit(i + k * stride);
    }
#pragma unroll 1
    for (; i < n; i += stride) visit(i);
}

} // namespace cvt_rt_cuda

#endif
