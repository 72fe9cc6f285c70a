// Reading and writing numbers and indices whose width is known only at run time.
#ifndef CVT_RT_CUDA_WORDS_CUH
#define CVT_RT_CUDA_WORDS_CUH

#include "core/cuda/launch.cuh"
#include "parts/algorithms/steps.h"

namespace cvt_rt_cuda {

__device__ inline uint64_t load_bits(const void *from, unsigned size)
{
    if (size == 4) return *static_cast<const uint32_t *>(from);
    if (size == 8) return *static_cast<const uint64_t *>(from);
    return size == 2 ? *static_cast<const uint16_t *>(from) : *static_cast<const uint8_t *>(from);
}

__device__ inline size_t index_at(cvt_rt_indices indices, size_t i)
{
    return indices.size == 4 ? static_cast<const uint32_t *>(indices.data)[i]
                             : static_cast<const size_t *>(indices.data)[i];
}

__device__ inline void set_index(cvt_rt_indices indices, size_t i, size_t index)
{
    if (indices.size == 4)
        static_cast<uint32_t *>(indices.data)[i] = uint32_t(index);
    else
        static_cast<size_t *>(indices.data)[i] = index;
}

// The size of a block that does all of a call's work on few elements.
constexpr unsigned few_threads = 1024;

} // namespace cvt_rt_cuda

#endif
