// Listing the flags that are set, and then the others. Each warp takes a run of them: one kernel
// counts, and the next lists. Unlike CUB's selection, they read a list's size for themselves.
#ifndef CVT_RT_CUDA_PARTITION_CUH
#define CVT_RT_CUDA_PARTITION_CUH

#include "core/cuda/warp.cuh"
#include "words.cuh"

namespace cvt_rt_cuda {

constexpr unsigned warps_per_block = block_threads / warp_threads;
constexpr unsigned flags_in_flight = 8;
constexpr size_t flags_per_round = flags_in_flight * warp_threads;
constexpr size_t most_listing_blocks = 1024;

struct flag_counts {
    size_t of_block[most_listing_blocks];
    size_t of_warp[most_listing_blocks * warps_per_block];
};

// Bit l of set[k] is the flag at first + k * warp_threads + l. The whole warp calls it.
template <unsigned Count>
__device__ __forceinline__ void read_flags(
    const unsigned char *flags, size_t first, size_t size, cvt_rt_lanes (&set)[Count])
{
    unsigned char mine[Count];
#pragma unroll
    for (unsigned k = 0; k < Count; k++) {
        const size_t i = first + k * warp_threads + threadIdx.x % warp_threads;
        mine[k] = i < size ? flags[i] : 0;
    }
#pragma unroll
    for (unsigned k = 0; k < Count; k++) set[k] = cvt_rt_poll_warp(CVT_RT_ALL_LANES, mine[k] != 0);
}

static __global__ void count_flags(cvt_rt_flags flags, size_t run, flag_counts *counts)
{
    const size_t size = cvt_rt_live_size(flags.n, flags.live);
    const size_t warp = thread_number() / warp_threads;
    const size_t end = lesser((warp + 1) * run, size);
    size_t count = 0;
    for (size_t first = warp * run; first < end; first += flags_per_round) {
        cvt_rt_lanes set[flags_in_flight];
        read_flags(flags.bytes, first, size, set);
        for (const cvt_rt_lanes lanes : set) count += cvt_rt_count_lanes(lanes);
    }
    const bool leads = threadIdx.x % warp_threads == 0;
    if (leads) counts->of_warp[warp] = count;
    count = sum_over_block(leads ? count : 0).all;
    if (threadIdx.x == 0) counts->of_block[blockIdx.x] = count;
}

static __global__ void list_flags(
    cvt_rt_flags flags, size_t run, const flag_counts *counts, bool rest, cvt_rt_indices indices,
    size_t *count)
{
    size_t before = 0;
    size_t all = 0;
    for (unsigned block = threadIdx.x; block < gridDim.x; block += block_threads) {
        all += counts->of_block[block];
        if (block < blockIdx.x) before += counts->of_block[block];
    }
    all = sum_over_block(all).all;
    before = sum_over_block(before).all;
    if (thread_number() == 0) *count = all;
    const size_t warp = thread_number() / warp_threads;
    for (size_t other = blockIdx.x * warps_per_block; other < warp; other++)
        before += counts->of_warp[other];

    const size_t size = cvt_rt_live_size(flags.n, flags.live);
    const size_t end = lesser((warp + 1) * run, flags.n);
    const unsigned lane = threadIdx.x % warp_threads;
    for (size_t first = warp * run; first < end; first += flags_per_round) {
        cvt_rt_lanes set[flags_in_flight];
        read_flags(flags.bytes, first, size, set);
#pragma unroll
        for (unsigned k = 0; k < flags_in_flight; k++) {
            const size_t i = first + k * warp_threads + lane;
            const size_t rank = before + cvt_rt_count_lanes(set[k] & cvt_rt_lower_lanes());
            const bool is_set = set[k] >> lane & 1;
            if (is_set || (rest && i < flags.n))
                set_index(indices, is_set ? rank : all + i - rank, i);
            before += cvt_rt_count_lanes(set[k]);
        }
    }
}

static cvt_status find_flagged(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_flags flags, bool rest,
    cvt_rt_indices indices, size_t *count)
{
    auto *const counts = static_cast<flag_counts *>(workspace->data);
    workspace->bytes = sizeof *counts;
    if (!counts) return CVT_OK;
    constexpr size_t most_warps = most_listing_blocks * warps_per_block;
    const size_t run = cvt_rt_round_up((flags.n + most_warps - 1) / most_warps, flags_per_round);
    const shape grid = {blocks_for(flags.n, run * warps_per_block)};
    CVT_RT_TRY(launch(call, count_flags, grid, flags, run, counts));
    return launch(call, list_flags, grid, flags, run, counts, rest, indices, count);
}

} // namespace cvt_rt_cuda

#endif
