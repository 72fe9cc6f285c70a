// The runtime's kernels in one module, as the C code sees them.
#include "fill.cuh"
#include "launches.h"
#include "rearrange.cuh"
#include "rows.cuh"

using namespace cvt_rt_cuda;

cvt_status cvt_rt_load_kernels(const cvt_rt_call *call)
{
    const void *const kernels[] = {(const void *)repeat_argument, (const void *)repeat_first,
                                   (const void *)write_piece,     (const void *)copy_strided_words,
                                   (const void *)transpose_tiles, (const void *)copy_row_tiles,
                                   (const void *)sum_rows,        (const void *)move_row_values};
    for (const void *kernel : kernels) {
        cudaFuncAttributes attributes;
        CVT_RT_TRY(CVT_RT_CUDA(call, cudaFuncGetAttributes, &attributes, kernel));
    }
    return CVT_OK;
}

const cvt_rt_kernels *cvt_rt_device_kernels(void)
{
    static constexpr cvt_rt_kernels kernels = {zero,      fill,         copy_strided, transpose,
                                               copy_rows, measure_rows, move_csr};
    return &kernels;
}
