// The kernels of a mirror, as the C code sees them.
#ifndef CVT_RT_CUDA_MIRROR_KERNELS_CUH
#define CVT_RT_CUDA_MIRROR_KERNELS_CUH

#include "core/cuda/load_ahead.cuh"
#include "parts/mirror/mirror_kernels.h"
#include "parts/partial_copies/cuda/column_copy.cuh"

namespace cvt_rt_cuda {

constexpr size_t columns_per_launch = 16;

struct column_copies {
    cvt_rt_column_copy at[columns_per_launch];
};

static_assert(sizeof(column_copies) + sizeof(cvt_rt_runs) <= 4096, "a kernel's arguments");

// The runs travel in the arguments, so they need no memory and no transfer of their own.
static __global__ void copy_each_run(column_copies columns, cvt_rt_runs runs)
{
    copy_items(
        columns.at[blockIdx.y], runs.base + runs.starts[blockIdx.x], runs.lengths[blockIdx.x],
        {threadIdx.x, blockDim.x});
}

static inline cvt_status copy_runs(
    const cvt_rt_call *call, const cvt_rt_column_copy *columns, size_t count,
    const cvt_rt_runs *runs)
{
    for (size_t done = 0; done < count; done += columns_per_launch) {
        const size_t now = cvt_rt_min(count - done, columns_per_launch);
        column_copies some = {};
        for (size_t c = 0; c < now; c++) some.at[c] = columns[done + c];
        CVT_RT_TRY(
            launch(call, copy_each_run, {dim3(runs->count, unsigned(now)), 64}, some, *runs));
    }
    return CVT_OK;
}

static cvt_status load_mirror_kernels(const cvt_rt_call *call)
{
    return load_each(call, copy_each_run);
}

CVT_RT_LOAD_AHEAD(load_mirror_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_mirror_kernels *cvt_rt_device_mirror_kernels(void)
{
    using namespace cvt_rt_cuda;
    static constexpr cvt_rt_mirror_kernels kernels = {copy_runs};
    return &kernels;
}

#endif
