// Copying part of a column: as much as a list holds, or many short runs of a mirror.
#ifndef CVT_RT_CUDA_PARTIAL_COPIES_CUH
#define CVT_RT_CUDA_PARTIAL_COPIES_CUH

#include "core/backend/kernels.h"
#include "launch.cuh"

namespace cvt_rt_cuda {

// The threads that share one copy, and this one's number among them.
struct copiers {
    size_t mine, count;
};

// Both ends are equally far from a 16-byte boundary, and there are at least 16 threads.
__device__ inline void copy_packed(
    unsigned char *dst, const unsigned char *src, size_t bytes, copiers threads)
{
    const size_t head = lesser((0 - uintptr_t(dst)) % 16, bytes);
    const size_t words = (bytes - head) / 16;
    const size_t tail = head + 16 * words;
    if (threads.mine < head) dst[threads.mine] = src[threads.mine];
    if (threads.mine < bytes - tail) dst[tail + threads.mine] = src[tail + threads.mine];

    constexpr unsigned in_flight = 4;
    uint4 *to = reinterpret_cast<uint4 *>(dst + head);
    const uint4 *from = reinterpret_cast<const uint4 *>(src + head);
    for (size_t i = threads.mine; i < words; i += in_flight * threads.count) {
        uint4 held[in_flight];
        for (unsigned k = 0; k < in_flight; k++)
            if (i + k * threads.count < words) held[k] = from[i + k * threads.count];
        for (unsigned k = 0; k < in_flight; k++)
            if (i + k * threads.count < words) to[i + k * threads.count] = held[k];
    }
}

__device__ inline void copy_items(
    cvt_rt_column_copy column, size_t first, size_t n, copiers threads)
{
    unsigned char *dst = column.dst.pointer + first * column.dst.stride;
    const unsigned char *src = column.src.pointer + first * column.src.stride;
    if (column.dst.stride == column.size && column.src.stride == column.size &&
        uintptr_t(dst) % 16 == uintptr_t(src) % 16) {
        copy_packed(dst, src, n * column.size, threads);
        return;
    }
    const size_t bits =
        uintptr_t(dst) | uintptr_t(src) | column.dst.stride | column.src.stride | column.size | 16;
    const unsigned word = unsigned(bits & (0 - bits));
    const unsigned words_per_item = unsigned(column.size) / word;
    for (size_t i = threads.mine; i < n * words_per_item; i += threads.count) {
        const size_t item = words_per_item == 1 ? i : i / words_per_item;
        const size_t offset = (i - item * words_per_item) * word;
        copy_word(
            dst + item * column.dst.stride + offset, src + item * column.src.stride + offset, word);
    }
}

static __global__ void copy_live_items(cvt_rt_column_copy column, size_t n, const size_t *live)
{
    copy_items(column, 0, lesser(n, *live), {thread_number(), thread_count()});
}

static inline cvt_status copy_live(
    const cvt_rt_call *call, cvt_rt_column_copy column, size_t n, const size_t *live)
{
    // Enough to fill a device, and few enough to be gone in a moment if there is little to do.
    constexpr size_t most_blocks = 2048;
    const size_t blocks =
        cvt_rt_min(blocks_for(n * column.size, 16 * block_threads).x, most_blocks);
    return launch(call, copy_live_items, {dim3(unsigned(blocks))}, column, n, live);
}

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

} // namespace cvt_rt_cuda

#endif
