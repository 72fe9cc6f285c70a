// The kernels of a list, as the C code sees them.
#ifndef CVT_RT_CUDA_LIST_KERNELS_CUH
#define CVT_RT_CUDA_LIST_KERNELS_CUH

#include "core/cuda/load_ahead.cuh"
#include "parts/list/list_kernels.h"
#include "parts/partial_copies/cuda/column_copy.cuh"

namespace cvt_rt_cuda {

static __global__ void copy_live_items(cvt_rt_column_copy column, size_t n, const size_t *live)
{
    copy_items(column, 0, lesser(n, *live), {thread_number(), thread_count()});
}

static inline cvt_status copy_live(
    const cvt_rt_call *call, cvt_rt_column_copy column, size_t n, const size_t *live)
{
    // Enough to fill a device, and few enough to be gone in a moment if there is little to do.
    constexpr size_t most_blocks = 2048;
    const size_t blocks =
        cvt_rt_min(blocks_for(n * column.size, 16 * block_threads).x, most_blocks);
    return launch(call, copy_live_items, {dim3(unsigned(blocks))}, column, n, live);
}

static cvt_status load_list_kernels(const cvt_rt_call *call)
{
    return load_each(call, copy_live_items);
}

CVT_RT_LOAD_AHEAD(load_list_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_list_kernels *cvt_rt_device_list_kernels(void)
{
    using namespace cvt_rt_cuda;
    static constexpr cvt_rt_list_kernels kernels = {copy_live};
    return &kernels;
}

#endif
