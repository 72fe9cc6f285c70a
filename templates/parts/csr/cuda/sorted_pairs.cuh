// What comes before and after a sort of pairs by row.
#ifndef CVT_RT_CUDA_SORTED_PAIRS_CUH
#define CVT_RT_CUDA_SORTED_PAIRS_CUH

#include "core/cuda/launch.cuh"
#include "parts/csr/csr_kernels.h"

namespace cvt_rt_cuda {

static __global__ void number_pairs(uint32_t *positions, size_t n)
{
    for (size_t i = thread_number(); i < n; i += thread_count()) positions[i] = uint32_t(i);
}

// Neighbouring threads share a value, a word each.
static __global__ void gather_values(
    cvt_rt_grouping job, const uint32_t *positions, unsigned words, unsigned word)
{
    for (size_t j = thread_number(); j < job.n * words; j += thread_count()) {
        const size_t from = size_t(positions[j / words]) * words + j % words;
        copy_word(job.grouped + j * word, job.values + from * word, word);
    }
}

// A pair whose row differs from the one before writes the offsets in between, but only within the
// bands that hold either. Bands with no pair at all are written by themselves, so no thread has a
// long stretch of empty rows to itself. The end counts as one more pair, in the row past the last.
constexpr size_t band_rows = 32;
constexpr unsigned pairs_per_thread = 4;

// Pair i is in `row`, and `from` is the first row that no earlier pair is in or beyond.
__device__ inline void write_offsets_up_to(size_t *offsets, size_t from, size_t row, size_t i)
{
    const size_t own_band = row / band_rows * band_rows;
#pragma unroll 1
    for (size_t r = from; r <= row; r++) {
        if (r % band_rows == 0 && r < own_band) r = own_band;
        offsets[r] = i;
    }
}

__device__ inline void write_band_if_empty(
    const cvt_rt_grouping &job, const uint32_t *sorted, size_t band)
{
    const size_t first = band * band_rows;
    size_t low = 0;
    for (size_t high = job.n; low < high;) {
        const size_t middle = (low + high) / 2;
        if (sorted[middle] < first)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < job.n && sorted[low] < first + band_rows) return;
    for (size_t r = first; r < first + band_rows; r++) job.offsets[r] = low;
}

// The sort has kept the bits that it did not look at, so this also checks the rows. `sorted` is
// aligned, and has room to read past its end. The first `band_blocks` blocks take the bands.
static __global__ void find_offsets(
    cvt_rt_grouping job, const uint32_t *sorted, unsigned band_blocks)
{
    if (blockIdx.x < band_blocks) {
        const size_t stride = size_t(band_blocks) * block_threads;
        for (size_t band = thread_number(); band < job.rows / band_rows; band += stride)
            write_band_if_empty(job, sorted, band);
        return;
    }
    const size_t first = (thread_number() - size_t(band_blocks) * block_threads) * pairs_per_thread;
    if (first > job.n) return;
    const uint4 loaded = first < job.n ? *reinterpret_cast<const uint4 *>(sorted + first) : uint4{};
    const uint32_t rows[pairs_per_thread] = {loaded.x, loaded.y, loaded.z, loaded.w};
    size_t from = first > 0 ? size_t(sorted[first - 1]) + 1 : 0;
#pragma unroll
    for (unsigned k = 0; k < pairs_per_thread; k++) {
        const size_t i = first + k;
        if (i > job.n) return;
        const size_t row = i < job.n ? rows[k] : job.rows;
        if (i < job.n && row >= job.rows)
            *job.bad = 1;
        else
            write_offsets_up_to(job.offsets, from, row, i);
        from = row + 1;
    }
}

static inline cvt_status launch_find_offsets(
    const cvt_rt_call *call, const cvt_rt_grouping &job, const uint32_t *sorted)
{
    const unsigned band_blocks = unsigned(cvt_rt_min(blocks_for(job.rows / band_rows).x, 1U << 20));
    const unsigned pair_blocks = blocks_for(job.n + 1, pairs_per_thread * block_threads).x;
    return launch(call, find_offsets, {dim3(band_blocks + pair_blocks)}, job, sorted, band_blocks);
}

static __global__ void note_bad_pair(cvt_rt_grouping job)
{
    for (size_t i = thread_number(); i < job.n; i += thread_count()) {
        if (job.row_of[i] < job.rows) continue;
        cvt_rt_atomic_min_u64(job.bad, i);
        return;
    }
}

} // namespace cvt_rt_cuda

#endif
