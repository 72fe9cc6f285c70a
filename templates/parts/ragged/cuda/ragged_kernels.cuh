// The kernels of a ragged, as the C code sees them.
#ifndef CVT_RT_CUDA_RAGGED_KERNELS_CUH
#define CVT_RT_CUDA_RAGGED_KERNELS_CUH

#include "core/cuda/load_ahead.cuh"
#include "rows.cuh"

namespace cvt_rt_cuda {

static cvt_status load_ragged_kernels(const cvt_rt_call *call)
{
    return load_each(call, copy_row_tiles, sum_rows, move_row_values);
}

CVT_RT_LOAD_AHEAD(load_ragged_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_ragged_kernels *cvt_rt_device_ragged_kernels(void)
{
    using namespace cvt_rt_cuda;
    static constexpr cvt_rt_ragged_kernels kernels = {copy_rows, measure_rows, move_values};
    return &kernels;
}

#endif
