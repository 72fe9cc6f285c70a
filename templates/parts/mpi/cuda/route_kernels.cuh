// The kernels of a route. Each warp has a tile of entries and its own counters, and takes the
// entries in order, so no atomic decides where one goes.
#ifndef CVT_RT_CUDA_ROUTE_KERNELS_CUH
#define CVT_RT_CUDA_ROUTE_KERNELS_CUH

#include "core/cuda/load_ahead.cuh"
#include "core/cuda/warp.cuh"
#include "parts/mpi/route_kernels.h"

namespace cvt_rt_cuda {

// Counts the warp's entries into their groups. Each lane gets its group's count before its entry.
__device__ inline size_t count_by_group(size_t *counters, size_t stride, size_t group, bool counts)
{
    size_t before = 0;
    for (cvt_rt_lanes left = cvt_rt_poll_warp(CVT_RT_ALL_LANES, counts); left != 0;) {
        const size_t now = CVT_RT_FROM_LANE(CVT_RT_ALL_LANES, group, cvt_rt_first_lane(left));
        const cvt_rt_lanes alike = cvt_rt_poll_warp(CVT_RT_ALL_LANES, counts && group == now);
        size_t count = 0;
        // Always the same lane, which therefore sees its own earlier writes.
        if (cvt_rt_lane() == 0) {
            count = counters[now * stride];
            counters[now * stride] = count + cvt_rt_count_lanes(alike);
        }
        count = CVT_RT_FROM_LANE(CVT_RT_ALL_LANES, count, 0);
        if (group == now) before = count + cvt_rt_count_lanes(alike & cvt_rt_lower_lanes());
        left &= ~alike;
    }
    return before;
}

// The first pass counts and checks. The second starts from the sums of those counts, and places.
static __global__ void walk_rank_tiles(const cvt_rt_rank_sort job, size_t tile_entries, bool places)
{
    const size_t tile = thread_number() / warp_threads;
    if (tile >= job.tiles) return;
    const size_t end = lesser((tile + 1) * tile_entries, job.n);
    size_t first_bad = 0;
    size_t greatest = 0;
    for (size_t first = tile * tile_entries; first < end; first += warp_threads) {
        const size_t k = first + cvt_rt_lane();
        const int to = k < end ? job.ranks[k] : -1;
        const bool goes = to >= 0 && to < job.size;
        const size_t group = goes ? cvt_rt_group_of_rank(to, job.rank, job.size) : 0;
        const size_t index = !goes ? 0 : job.indices ? job.indices[k] : k;
        const size_t before = count_by_group(job.counters + tile, job.tiles, group, goes);
        if (places && goes) job.order[job.starts[group] + before] = index;
        if (!goes && to != -1 && first_bad == 0) first_bad = job.n - k;
        if (index > greatest) greatest = index;
    }
    if (places) return;
    first_bad = warp_max(first_bad);
    greatest = warp_max(greatest);
    if (cvt_rt_lane() != 0) return;
    if (first_bad > 0) cvt_rt_atomic_max_u64(&job.totals[job.size], first_bad);
    cvt_rt_atomic_max_u64(&job.totals[job.size + 1], greatest);
}

// A block for each row writes the sum of the counts before each, and maybe that of them all.
static __global__ void sum_rank_counts(
    size_t *sums, const size_t *counts, size_t length, size_t *totals)
{
    const size_t row = blockIdx.x * length;
    size_t total = 0;
    for (size_t first = 0; first < length; first += block_threads) {
        const size_t i = first + threadIdx.x;
        const size_t count = i < length ? counts[row + i] : 0;
        const block_sums block = sum_over_block(count);
        if (i < length) sums[row + i] = total + block.through_me - count;
        total += block.all;
    }
    if (totals && threadIdx.x == 0) totals[blockIdx.x] = total;
}

static inline cvt_status sort_by_rank(const cvt_rt_call *call, const cvt_rt_rank_sort *job)
{
    const size_t entries = cvt_rt_round_up((job->n + job->tiles - 1) / job->tiles, warp_threads);
    const shape tiles = {blocks_for(job->tiles * warp_threads)};
    CVT_RT_TRY(launch(call, walk_rank_tiles, tiles, *job, entries, false));
    CVT_RT_TRY(launch(
        call, sum_rank_counts, {dim3(unsigned(job->size))}, job->counters, job->counters,
        job->tiles, job->totals));
    if (job->size > 1)
        CVT_RT_TRY(launch(
            call, sum_rank_counts, {dim3(1)}, job->starts, job->totals, size_t(job->size),
            nullptr));
    return launch(call, walk_rank_tiles, tiles, *job, entries, true);
}

// Neighbouring threads take neighbouring words of the packed side, which may be across the bus.
static __global__ void pick_words(
    cvt_rt_strided dst, cvt_rt_strided src, const size_t *indices, size_t n, unsigned words,
    unsigned word)
{
    for (size_t j = thread_number(); j < n * words; j += thread_count()) {
        const size_t i = j / words;
        const size_t within = (j - i * words) * word;
        copy_word(
            dst.pointer + i * dst.stride + within,
            src.pointer + (indices ? indices[i] : i) * src.stride + within, word);
    }
}

static inline cvt_status pick_items(
    const cvt_rt_call *call, cvt_rt_strided dst, cvt_rt_strided src, const size_t *indices,
    size_t size, size_t n)
{
    const unsigned word =
        word_for(uintptr_t(dst.pointer) | uintptr_t(src.pointer) | dst.stride | src.stride | size);
    const unsigned words = unsigned(size / word);
    return launch(call, pick_words, {blocks_for(n * words)}, dst, src, indices, n, words, word);
}

static cvt_status load_route_kernels(const cvt_rt_call *call)
{
    return load_each(call, walk_rank_tiles, sum_rank_counts, pick_words);
}

CVT_RT_LOAD_AHEAD(load_route_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_route_kernels *cvt_rt_device_route_kernels(void)
{
    static constexpr cvt_rt_route_kernels kernels = {
        cvt_rt_cuda::sort_by_rank, cvt_rt_cuda::pick_items};
    return &kernels;
}

#endif
