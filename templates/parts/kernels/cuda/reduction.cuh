// Combining the totals of all a kernel's threads, in one launch and in a fixed order.
#ifndef CVT_RT_CUDA_REDUCTION_CUH
#define CVT_RT_CUDA_REDUCTION_CUH

#include "core/cuda/launch.cuh"
#include "core/cuda/readback.h"
#include "parts/kernels/launch.h"

namespace cvt_rt_cuda {

static __device__ unsigned arrivals_of_readback[CVT_RT_READBACK_BUFFERS];

template <class Totals>
union in_words {
    Totals totals;
    uint32_t words[sizeof(Totals) / sizeof(uint32_t)];
};

// Only thread 0 gets the block's totals.
template <class Totals, class Merge>
__device__ __forceinline__ Totals merge_block(Totals mine, Merge merge)
{
    __shared__ Totals of_warp[block_threads / warp_threads];
    for (unsigned step = warp_threads / 2; step > 0; step /= 2) {
        in_words<Totals> other = {mine};
        // Without a constant index the words would live in memory.
#pragma unroll
        for (unsigned k = 0; k < sizeof other / sizeof *other.words; k++)
            other.words[k] = CVT_RT_FROM_PARTNER(CVT_RT_ALL_LANES, other.words[k], step);
        merge(&mine, &other.totals);
    }
    if (threadIdx.x % warp_threads == 0) of_warp[threadIdx.x / warp_threads] = mine;
    __syncthreads();
    if (threadIdx.x == 0)
        for (unsigned warp = 1; warp < block_threads / warp_threads; warp++)
            merge(&mine, &of_warp[warp]);
    return mine;
}

// Publishes thread 0's totals, and tells the whole block whether it was the last to do so.
template <class Totals>
__device__ __forceinline__ bool arrives_last(Totals ours, const cvt_rt_destination &to)
{
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        unsigned *arrivals = to.arrivals ? to.arrivals : &arrivals_of_readback[to.readback];
        reinterpret_cast<Totals *>(to.partials)[blockIdx.x] = ours;
        cvt_rt_fence();
        is_last = cvt_rt_atomic_add_u32(arrivals, 1) == gridDim.x - 1;
        if (is_last) {
            *arrivals = 0;
            cvt_rt_fence();
        }
    }
    __syncthreads();
    return is_last;
}

// This thread's share of the blocks' totals. Every other block is done, so nothing hides a load's
// latency but the loads beside it.
template <class Totals, class Merge>
__device__ __forceinline__ Totals merge_partials(Totals identity, Merge merge, uint32_t *partials)
{
    constexpr unsigned words = sizeof(Totals) / sizeof(uint32_t);
    constexpr unsigned at_once = words <= 2 ? 8 : words <= 4 ? 4 : 1;
    Totals mine = identity;
#pragma unroll 1
    for (unsigned first = threadIdx.x; first < gridDim.x; first += at_once * block_threads) {
        in_words<Totals> theirs[at_once];
#pragma unroll
        for (unsigned j = 0; j < at_once; j++) {
            const unsigned block = min(first + j * block_threads, gridDim.x - 1);
            for (unsigned k = 0; k < words; k++)
                theirs[j].words[k] = uint32_t(cvt_rt_load_word(&partials[block * words + k], 4));
        }
#pragma unroll
        for (unsigned j = 0; j < at_once; j++)
            if (first + j * block_threads < gridDim.x) merge(&mine, &theirs[j].totals);
    }
    return mine;
}

// Every thread of the grid calls it.
template <class Totals, class Merge>
__device__ __forceinline__ void finish_reduction(
    Totals mine, Totals identity, Merge merge, const cvt_rt_destination &to)
{
    constexpr unsigned words = sizeof(Totals) / sizeof(uint32_t);
    if (!arrives_last(merge_block(mine, merge), to)) return;

    __shared__ in_words<Totals> all;
    mine = merge_block(merge_partials(identity, merge, to.partials), merge);
    if (threadIdx.x == 0) all.totals = mine;
    __syncthreads();

    if (to.totals && threadIdx.x < words)
        static_cast<volatile uint32_t *>(to.totals)[threadIdx.x] = all.words[threadIdx.x];
#pragma unroll
    for (unsigned k = 0; k < CVT_RT_MAX_RESULTS && k < words; k++)
        if (k < to.result_count && threadIdx.x < to.results[k].words)
            to.results[k].pointer[threadIdx.x] = all.words[to.results[k].first_word + threadIdx.x];
}

// As many blocks as the device runs at once, and no more than one index a thread needs. So which
// thread gets an index follows from the index alone, whatever a list's capacity.
template <auto Kernel>
static cvt_status shape_to_reduce(const cvt_rt_call *call, size_t n, shape *size)
{
    static unsigned known[CVT_RT_MAX_DEVICES + 1];
    unsigned resident = __atomic_load_n(&known[call->device], __ATOMIC_RELAXED);
    if (resident == 0) {
        CVT_RT_TRY(count_resident_blocks(call, (const void *)Kernel, &resident));
        __atomic_store_n(&known[call->device], resident, __ATOMIC_RELAXED);
    }
    const size_t blocks = cvt_rt_min(resident, CVT_RT_MAX_REDUCING_BLOCKS);
    *size = {blocks_for(cvt_rt_min(n, blocks * block_threads))};
    return CVT_OK;
}

} // namespace cvt_rt_cuda

#endif
