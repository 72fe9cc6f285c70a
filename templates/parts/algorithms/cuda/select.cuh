// Selecting among few elements in one launch, and finding where runs of equal ones start.
#ifndef CVT_RT_CUDA_SELECT_CUH
#define CVT_RT_CUDA_SELECT_CUH

#include "partition.cuh"

namespace cvt_rt_cuda {

// Items only move down, so a round overwrites nothing that a later one reads.
template <class Word>
__device__ __forceinline__ void move_down(
    const cvt_rt_few_column &column, const uint16_t *sources, unsigned count)
{
    constexpr unsigned in_flight = sizeof(Word) > 8 ? 4 : 8;
    Word *const items = reinterpret_cast<Word *>(column.dst);
    const unsigned words = column.words;
    const unsigned end = count * words;
    for (unsigned first = 0; first < end; first += in_flight * few_threads) {
        Word held[in_flight] = {};
#pragma unroll
        for (unsigned k = 0; k < in_flight; k++) {
            const unsigned j = first + k * few_threads + threadIdx.x;
            if (j < end) held[k] = items[sources[j / words] * words + j % words];
        }
        __syncthreads();
#pragma unroll
        for (unsigned k = 0; k < in_flight; k++) {
            const unsigned j = first + k * few_threads + threadIdx.x;
            if (j < end) items[j] = held[k];
        }
    }
}

static __global__ void __launch_bounds__(few_threads)
    select_in_one_block(cvt_rt_few_columns columns, cvt_rt_flags flags, size_t *count)
{
    constexpr unsigned flags_per_thread = CVT_RT_FEW / few_threads;
    __shared__ uint16_t sources[CVT_RT_FEW];
    __shared__ unsigned of_warp[few_threads / warp_threads];
    const unsigned warp = threadIdx.x / warp_threads;
    const unsigned lane = threadIdx.x % warp_threads;
    const unsigned first = warp * warp_threads * flags_per_thread;
    cvt_rt_lanes set[flags_per_thread];
    read_flags(flags.bytes, first, cvt_rt_live_size(flags.n, flags.live), set);
    unsigned ours = 0;
    for (const cvt_rt_lanes lanes : set) ours += cvt_rt_count_lanes(lanes);
    if (lane == 0) of_warp[warp] = ours;
    __syncthreads();

    static_assert(few_threads / warp_threads == warp_threads, "a lane takes each warp's count");
    const unsigned through_lane = unsigned(warp_inclusive_sum(of_warp[lane]));
    const unsigned all = CVT_RT_FROM_LANE(CVT_RT_ALL_LANES, through_lane, warp_threads - 1);
    unsigned before = CVT_RT_FROM_LANE(CVT_RT_ALL_LANES, through_lane, warp) - ours;
#pragma unroll
    for (unsigned k = 0; k < flags_per_thread; k++) {
        const unsigned rank = before + cvt_rt_count_lanes(set[k] & cvt_rt_lower_lanes());
        if (set[k] >> lane & 1) sources[rank] = uint16_t(first + k * warp_threads + lane);
        before += cvt_rt_count_lanes(set[k]);
    }
    if (threadIdx.x == 0) *count = all;
    __syncthreads();

    for (unsigned c = 0; c < columns.count; c++) {
        const cvt_rt_few_column column = columns.each[c];
        if (column.word == 4)
            move_down<uint32_t>(column, sources, all);
        else if (column.word == 16)
            move_down<uint4>(column, sources, all);
        else if (column.word == 8)
            move_down<uint64_t>(column, sources, all);
        else if (column.word == 2)
            move_down<uint16_t>(column, sources, all);
        else
            move_down<uint8_t>(column, sources, all);
    }
}

static cvt_status select_few(
    const cvt_rt_call *call, const cvt_rt_few_columns *columns, cvt_rt_flags flags, size_t *count)
{
    return launch(call, select_in_one_block, {dim3(1), few_threads}, *columns, flags, count);
}

static __global__ void compare_neighbours(
    unsigned char *flags, cvt_rt_numbers numbers, size_t length)
{
    const cvt_rt_number_type type = numbers.type;
    for (size_t i = thread_number() + 1; i < numbers.n; i += thread_count()) {
        const unsigned char *at = numbers.first + i * numbers.stride;
        bool differs = flags[i];
        for (size_t j = 0; j < length && !differs; j++, at += type.size)
            differs = cvt_rt_sort_key(type, load_bits(at, type.size), CVT_ASCENDING) !=
                cvt_rt_sort_key(type, load_bits(at - numbers.stride, type.size), CVT_ASCENDING);
        flags[i] = differs;
    }
}

static cvt_status flag_changes(
    const cvt_rt_call *call, unsigned char *flags, cvt_rt_numbers numbers, size_t length)
{
    return launch(call, compare_neighbours, {blocks_for(numbers.n)}, flags, numbers, length);
}

} // namespace cvt_rt_cuda

#endif
