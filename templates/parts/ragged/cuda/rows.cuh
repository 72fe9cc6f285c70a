// Work on all the rows of a ragged. Neighbouring threads take neighbouring rows.
#ifndef CVT_RT_CUDA_ROWS_CUH
#define CVT_RT_CUDA_ROWS_CUH

#include "core/cuda/launch.cuh"
#include "core/cuda/warp.cuh"
#include "parts/ragged/ragged_kernels.h"

namespace cvt_rt_cuda {

// A block takes 256 rows, and copies as many of their lines as the longest reaches into. That is
// a little more than the elements, but all of it in whole 16-byte words. Blocks with the same x
// share the lines of long rows.
static __global__ void copy_row_tiles(cvt_rt_rows dst, cvt_rt_rows src, size_t n, unsigned size)
{
    __shared__ size_t longest_in_warp[block_threads / warp_threads];
    const size_t first = size_t(blockIdx.x) * block_threads;
    const size_t row = first + threadIdx.x;
    const size_t count = row < n ? lesser(src.counts[row], src.row_capacity) : 0;
    if (row < n && blockIdx.y == 0) {
        dst.counts[row] = count;
        dst.refused[row] = src.refused[row];
    }
    size_t longest = warp_max(count);
    if (threadIdx.x % warp_threads == 0) longest_in_warp[threadIdx.x / warp_threads] = longest;
    __syncthreads();
    longest = warp_max(longest_in_warp[threadIdx.x % (block_threads / warp_threads)]);

    const unsigned words = (unsigned(lesser(n - first, block_threads)) * size + 15) / 16;
    const unsigned across = words < block_threads ? words : block_threads;
    const unsigned lines_at_once = block_threads / across;
    if (threadIdx.x >= across * lines_at_once) return;
    const uint4 *__restrict__ from = static_cast<const uint4 *>(src.elements) + first * size / 16;
    uint4 *__restrict__ to = static_cast<uint4 *>(dst.elements) + first * size / 16;
    const size_t from_pitch = src.pitch * size / 16;
    const size_t to_pitch = dst.pitch * size / 16;
    const size_t step = size_t(gridDim.y) * lines_at_once;

    constexpr unsigned in_flight = 4;
    for (unsigned word = threadIdx.x % across; word < words; word += across) {
        for (size_t j = blockIdx.y * lines_at_once + threadIdx.x / across; j < longest;
             j += in_flight * step) {
            uint4 held[in_flight];
            for (unsigned k = 0; k < in_flight; k++)
                if (j + k * step < longest) held[k] = from[(j + k * step) * from_pitch + word];
            for (unsigned k = 0; k < in_flight; k++)
                if (j + k * step < longest) to[(j + k * step) * to_pitch + word] = held[k];
        }
    }
}

// Few rows leave most of the device idle, unless several blocks share each tile of them.
static inline shape shape_for_rows(size_t rows, size_t row_capacity)
{
    const size_t tiles = (rows + block_threads - 1) / block_threads;
    return {dim3(
        unsigned(tiles), unsigned(cvt_rt_max(cvt_rt_min(2048 / tiles, row_capacity / 16), 1)))};
}

static inline cvt_status copy_rows(
    const cvt_rt_call *call, const cvt_rt_rows *dst, const cvt_rt_rows *src, size_t n)
{
    const unsigned size = unsigned(call->schema->element->size);
    return launch(call, copy_row_tiles, shape_for_rows(n, src->row_capacity), *dst, *src, n, size);
}

static __global__ void sum_rows(cvt_rt_rows rows)
{
    size_t total = 0;
    size_t longest = 0;
    for (size_t row = thread_number(); row < rows.rows; row += thread_count()) {
        const size_t offered = rows.counts[row] + rows.refused[row];
        total += rows.counts[row];
        longest = offered > longest ? offered : longest;
    }
    total = warp_sum(total);
    longest = warp_max(longest);
    if (threadIdx.x % warp_threads == 0 && longest > 0) {
        cvt_rt_counter_add(&rows.summary->total, total);
        cvt_rt_atomic_max_u64(&rows.summary->longest, longest);
    }
}

static inline cvt_status measure_rows(const cvt_rt_call *call, const cvt_rt_rows *rows)
{
    const unsigned blocks = unsigned(cvt_rt_min(blocks_for(rows->rows).x, 1024));
    return launch(call, sum_rows, {dim3(blocks)}, *rows);
}

static __global__ void move_row_values(
    bool upload, cvt_rt_rows rows, const size_t *offsets, unsigned char *values, unsigned size,
    unsigned word)
{
    const size_t row = thread_number();
    if (row >= rows.rows) return;
    const size_t count = offsets[row + 1] - offsets[row];
    if (upload && blockIdx.y == 0) {
        rows.counts[row] = count;
        rows.refused[row] = 0;
    }
    for (size_t j = blockIdx.y; j < count; j += gridDim.y) {
        unsigned char *ours =
            static_cast<unsigned char *>(rows.elements) + (j * rows.pitch + row) * size;
        unsigned char *theirs = values + (offsets[row] + j) * size;
        for (unsigned at = 0; at < size; at += word)
            copy_word((upload ? ours : theirs) + at, (upload ? theirs : ours) + at, word);
    }
}

static inline cvt_status move_values(
    const cvt_rt_call *call, cvt_rt_direction direction, const cvt_rt_rows *rows,
    const size_t *offsets, unsigned char *values)
{
    const size_t size = call->schema->element->size;
    return launch(
        call, move_row_values, shape_for_rows(rows->rows, rows->row_capacity),
        direction == CVT_RT_UPLOAD, *rows, offsets, values, unsigned(size),
        word_for(uintptr_t(values) | size));
}

} // namespace cvt_rt_cuda

#endif
