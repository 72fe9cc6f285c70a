// The kernels of a grid, as the C code sees them.
#ifndef CVT_RT_CUDA_GRID_KERNELS_CUH
#define CVT_RT_CUDA_GRID_KERNELS_CUH

#include "box_copy.cuh"
#include "core/cuda/load_ahead.cuh"
#include "halo.cuh"

namespace cvt_rt_cuda {

static cvt_status load_grid_kernels(const cvt_rt_call *call)
{
    return load_each(
        call, copy_box_words<uint8_t>, copy_box_words<uint16_t>, copy_box_words<uint32_t>,
        copy_box_words<uint64_t>, copy_box_words<uint4>, fill_halo_words);
}

CVT_RT_LOAD_AHEAD(load_grid_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_grid_kernels *cvt_rt_device_grid_kernels(void)
{
    static constexpr cvt_rt_grid_kernels kernels = {
        cvt_rt_cuda::copy_box, cvt_rt_cuda::transfer_box, cvt_rt_cuda::fill_halo};
    return &kernels;
}

#endif
