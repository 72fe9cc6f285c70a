// Moving between whole elements and their fields.
#ifndef CVT_RT_CUDA_REARRANGE_CUH
#define CVT_RT_CUDA_REARRANGE_CUH

#include "core/backend/kernels.h"
#include "fill.cuh"

namespace cvt_rt_cuda {

static __global__ void copy_strided_words(
    cvt_rt_strided dst, cvt_rt_strided src, size_t words, unsigned words_per_item, unsigned word)
{
    for (size_t i = thread_number(); i < words; i += thread_count()) {
        const size_t item = words_per_item == 1 ? i : i / words_per_item;
        const size_t offset = (i - item * words_per_item) * word;
        copy_word(
            dst.pointer + item * dst.stride + offset, src.pointer + item * src.stride + offset,
            word);
    }
}

static inline cvt_status copy_strided(
    const cvt_rt_call *call, cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n)
{
    const unsigned word =
        word_for(uintptr_t(dst.pointer) | uintptr_t(src.pointer) | dst.stride | src.stride | size);
    const size_t words = n * size / word;
    return launch(
        call, copy_strided_words, {blocks_for(words)}, dst, src, words, unsigned(size / word),
        word);
}

constexpr size_t tile_bytes = 16384;

struct column {
    unsigned char *data;
    uint16_t offset, size, word;
};

struct column_table {
    column columns[CVT_RT_MAX_COLUMNS];
    unsigned count, element_size, elements_per_tile;
    // The word in which whole elements are read and written.
    unsigned word;
    bool upload;
};

__device__ inline void copy_bytes(
    unsigned char *dst, const unsigned char *src, unsigned bytes, unsigned word)
{
    const unsigned whole = bytes - bytes % word;
    for (unsigned at = threadIdx.x * word; at < whole; at += blockDim.x * word)
        copy_word(dst + at, src + at, word);
    if (whole + threadIdx.x < bytes) dst[whole + threadIdx.x] = src[whole + threadIdx.x];
}

// A tile of elements passes through shared memory, so that both the elements and each column are
// read and written in order.
static __global__ void transpose_tiles(column_table table, unsigned char *elements, size_t n)
{
    __shared__ __align__(16) unsigned char tile[tile_bytes];
    const size_t step = size_t(gridDim.x) * table.elements_per_tile;
    for (size_t first = size_t(blockIdx.x) * table.elements_per_tile; first < n; first += step) {
        const unsigned count =
            n - first < table.elements_per_tile ? unsigned(n - first) : table.elements_per_tile;
        const unsigned bytes = count * table.element_size;
        unsigned char *packed = elements + first * table.element_size;
        if (table.upload)
            copy_bytes(tile, packed, bytes, table.word);
        else
            for (unsigned at = threadIdx.x * 16; at < bytes; at += blockDim.x * 16)
                *reinterpret_cast<uint4 *>(tile + at) = uint4{};
        __syncthreads();

        for (unsigned c = 0; c < table.count; c++) {
            const column col = table.columns[c];
            unsigned char *run = col.data + first * col.size;
            for (unsigned at = threadIdx.x * col.word; at < count * col.size;
                 at += blockDim.x * col.word) {
                const unsigned i = at / col.size;
                unsigned char *field =
                    tile + i * table.element_size + col.offset + (at - i * col.size);
                if (table.upload)
                    copy_word(run + at, field, col.word);
                else
                    copy_word(field, run + at, col.word);
            }
        }
        __syncthreads();
        if (!table.upload) copy_bytes(packed, tile, bytes, table.word);
        __syncthreads();
    }
}

// An element too large to share a tile has fields that are long runs already.
static inline cvt_status transpose_by_column(
    const cvt_rt_call *call, bool upload, unsigned char *const *columns, unsigned char *elements,
    size_t n)
{
    const size_t size = call->schema->element->size;
    if (!upload) CVT_RT_TRY(fill(call, elements, "", 1, n * size));
    for (size_t c = 0; c < cvt_rt_column_count(call->schema); c++) {
        const cvt_rt_part part = cvt_rt_column_part(call->schema, c);
        const cvt_rt_strided ours = {columns[c], part.size};
        const cvt_rt_strided theirs = {elements + part.offset, size};
        CVT_RT_TRY(
            copy_strided(call, upload ? ours : theirs, upload ? theirs : ours, part.size, n));
    }
    return CVT_OK;
}

static inline cvt_status transpose(
    const cvt_rt_call *call, cvt_rt_direction direction, unsigned char *const *columns,
    unsigned char *elements, size_t n)
{
    const size_t size = call->schema->element->size;
    const bool upload = direction == CVT_RT_UPLOAD;
    if (size > tile_bytes / 16) return transpose_by_column(call, upload, columns, elements, n);

    column_table table = {};
    table.count = unsigned(cvt_rt_column_count(call->schema));
    table.element_size = unsigned(size);
    table.elements_per_tile = unsigned(tile_bytes / size / 16 * 16);
    table.word = word_for(uintptr_t(elements));
    table.upload = upload;
    for (unsigned c = 0; c < table.count; c++) {
        const cvt_rt_part part = cvt_rt_column_part(call->schema, c);
        const unsigned word = word_for(uintptr_t(columns[c]) | part.offset | part.size | size);
        table.columns[c] = {columns[c], uint16_t(part.offset), uint16_t(part.size), uint16_t(word)};
    }
    return launch(
        call, transpose_tiles, {blocks_for(n, table.elements_per_tile)}, table, elements, n);
}

} // namespace cvt_rt_cuda

#endif
