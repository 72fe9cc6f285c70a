// The first kernel of a build, which chooses the layout.
#ifndef CVT_RT_CUDA_CELL_LAYOUT_CUH
#define CVT_RT_CUDA_CELL_LAYOUT_CUH

#include "core/cuda/launch.cuh"
#include "parts/cell_list/cell_kernels.h"

namespace cvt_rt_cuda {

// Gives every lane the box of all.
__device__ inline void merge_over_warp(cvt_rt_cell_box *box)
{
    for (unsigned step = warp_threads / 2; step > 0; step /= 2) {
        cvt_rt_cell_box other;
        for (unsigned a = 0; a < 3; a++) {
            other.low.along[a] = CVT_RT_FROM_PARTNER(CVT_RT_ALL_LANES, box->low.along[a], step);
            other.high.along[a] = CVT_RT_FROM_PARTNER(CVT_RT_ALL_LANES, box->high.along[a], step);
        }
        cvt_rt_widen_box(box, &other);
    }
}

constexpr unsigned sampling_warps = CVT_RT_CELL_SAMPLES / warp_threads;
static_assert(sampling_warps == warp_threads, "one warp merges the boxes of all");

// The first block takes a sample for each thread. Meanwhile any others zero the counts of the keys
// and some more words.
static __global__ void __launch_bounds__(CVT_RT_CELL_SAMPLES)
    lay_out_cells(const cvt_rt_binning job, uint32_t *more, unsigned more_words)
{
    if (blockIdx.x > 0) {
        const size_t t = thread_number() - blockDim.x;
        if (t < more_words) more[t] = 0;
        if (t == 0) job.cells.starts[job.cells.mask + 1] = 0;
        if (4 * t < job.cells.mask) reinterpret_cast<uint4 *>(job.cells.starts)[t] = uint4();
        return;
    }
    __shared__ cvt_rt_cell_box of_warp[sampling_warps];
    cvt_rt_cell_box box = cvt_rt_empty_box();
    cvt_rt_add_sample(&job, threadIdx.x, &box);
    merge_over_warp(&box);
    if (threadIdx.x % warp_threads == 0) of_warp[threadIdx.x / warp_threads] = box;
    __syncthreads();
    if (threadIdx.x >= warp_threads) return;
    box = of_warp[threadIdx.x];
    merge_over_warp(&box);
    if (threadIdx.x > 0) return;
    job.cells.geometry->layout = cvt_rt_choose_layout(&box, job.points.axes, job.cells.mask);
    job.cells.geometry->metric = job.metric;
}

} // namespace cvt_rt_cuda

#endif
