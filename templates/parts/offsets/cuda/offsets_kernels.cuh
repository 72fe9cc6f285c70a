// Between the counts of rows and their offsets.
#ifndef CVT_RT_CUDA_OFFSETS_KERNELS_CUH
#define CVT_RT_CUDA_OFFSETS_KERNELS_CUH

#include "core/cuda/fill.cuh"
#include "core/cuda/load_ahead.cuh"
#include "core/cuda/warp.cuh"
#include "parts/offsets/offsets_kernels.h"

namespace cvt_rt_cuda {

// A block takes one part, in whole rounds of a row for each thread.
static inline size_t rows_per_part(size_t rows)
{
    return cvt_rt_round_up((rows + CVT_RT_ROW_PARTS - 1) / CVT_RT_ROW_PARTS, block_threads);
}

static __global__ void sum_parts(cvt_rt_row_counts rows, size_t part, cvt_rt_row_survey *survey)
{
    size_t total = 0;
    for (size_t i = threadIdx.x; i < part; i += block_threads)
        total += cvt_rt_row_length(rows, blockIdx.x * part + i);
    total = sum_over_block(total).all;
    if (threadIdx.x > 0) return;
    survey->part_totals[blockIdx.x] = total;
    cvt_rt_atomic_add_u64(&survey->total, total);
}

static inline cvt_status survey_rows(
    const cvt_rt_call *call, cvt_rt_row_counts rows, cvt_rt_row_survey *survey)
{
    const size_t part = rows_per_part(rows.rows);
    CVT_RT_TRY(zero(call, &survey->total, sizeof survey->total));
    return launch(call, sum_parts, {blocks_for(rows.rows, part)}, rows, part, survey);
}

static __global__ void scan_parts(
    cvt_rt_row_counts rows, size_t part, const cvt_rt_row_survey *survey, size_t *offsets)
{
    size_t before = 0;
    for (unsigned i = threadIdx.x; i < blockIdx.x; i += block_threads)
        before += survey->part_totals[i];
    before = sum_over_block(before).all;
    if (thread_number() == 0) offsets[0] = 0;
    for (size_t i = threadIdx.x; i < part; i += block_threads) {
        const size_t row = blockIdx.x * part + i;
        const block_sums sums = sum_over_block(cvt_rt_row_length(rows, row));
        if (row < rows.rows) offsets[row + 1] = before + sums.through_me;
        before += sums.all;
    }
}

static inline cvt_status write_offsets(
    const cvt_rt_call *call, cvt_rt_row_counts rows, const cvt_rt_row_survey *survey,
    size_t *offsets)
{
    const size_t part = rows_per_part(rows.rows);
    return launch(call, scan_parts, {blocks_for(rows.rows, part)}, rows, part, survey, offsets);
}

static __global__ void note_bad_row(
    const size_t *offsets, size_t rows, size_t longest, cvt_rt_offsets_check *check)
{
    if (thread_number() == 0) {
        check->start = offsets[0];
        check->end = offsets[rows];
    }
    for (size_t row = thread_number(); row < rows; row += thread_count()) {
        if (cvt_rt_row_fits(offsets[row], offsets[row + 1], longest)) continue;
        cvt_rt_atomic_min_u64(&check->bad_row, row);
        return;
    }
}

static inline cvt_status check_offsets(
    const cvt_rt_call *call, const size_t *offsets, size_t rows, size_t longest,
    cvt_rt_offsets_check *check)
{
    CVT_RT_TRY(fill(call, &check->bad_row, &rows, sizeof rows, 1));
    const unsigned blocks = unsigned(cvt_rt_min(blocks_for(rows + 1).x, 2048));
    return launch(call, note_bad_row, {dim3(blocks)}, offsets, rows, longest, check);
}

static cvt_status load_offsets_kernels(const cvt_rt_call *call)
{
    return load_each(call, sum_parts, scan_parts, note_bad_row);
}

CVT_RT_LOAD_AHEAD(load_offsets_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_offsets_kernels *cvt_rt_device_offsets_kernels(void)
{
    using namespace cvt_rt_cuda;
    static constexpr cvt_rt_offsets_kernels kernels = {survey_rows, write_offsets, check_offsets};
    return &kernels;
}

#endif
