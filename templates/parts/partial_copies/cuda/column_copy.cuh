// Copying some of a column's items, with any group of threads.
#ifndef CVT_RT_CUDA_COLUMN_COPY_CUH
#define CVT_RT_CUDA_COLUMN_COPY_CUH

#include "core/cuda/launch.cuh"
#include "parts/partial_copies/column_copy.h"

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

} // namespace cvt_rt_cuda

#endif
