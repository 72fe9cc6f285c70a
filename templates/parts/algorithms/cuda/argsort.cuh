// Handing the indices of a sort to the user.
#ifndef CVT_RT_CUDA_ARGSORT_CUH
#define CVT_RT_CUDA_ARGSORT_CUH

#include "sort.cuh"

namespace cvt_rt_cuda {

static __global__ void copy_indices(
    size_t *dst, cvt_rt_indices indices, size_t n, const size_t *live)
{
    n = cvt_rt_live_size(n, live);
    for (size_t i = thread_number(); i < n; i += thread_count()) dst[i] = index_at(indices, i);
}

static cvt_status widen_indices(
    const cvt_rt_call *call, size_t *dst, cvt_rt_indices indices, size_t n, const size_t *live)
{
    return launch(call, copy_indices, {blocks_for(n)}, dst, indices, n, live);
}

} // namespace cvt_rt_cuda

#endif
