// Binning by CUB's radix sort, for more points than the cache holds.
#ifndef CVT_RT_CUDA_CELL_SORTING_CUH
#define CVT_RT_CUDA_CELL_SORTING_CUH

#include "parts/cub/cuda/cub_calls.cuh"

#include "cell_layout.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace cvt_rt_cuda {

// The keys and the indices go back and forth between two buffers each. CUB's own room follows.
constexpr size_t sorting_buffers = 4;

static inline size_t bytes_of_buffer(cvt_rt_cells cells)
{
    return cvt_rt_round_up(cells.size * sizeof(uint32_t), CVT_RT_ALIGNMENT);
}

// With no room, it only says how much it needs.
static inline cvt_status sort_by_key(
    const cvt_rt_call *call, cvt_rt_cells cells, cub::DoubleBuffer<uint32_t> &keys,
    cub::DoubleBuffer<uint32_t> &indices, void *room, size_t &bytes)
{
    const int bits = 64 - int(cvt_rt_leading_zeros(cells.mask + 1));
    return call_cub(call, "cub::DeviceRadixSort", [&] {
        return cub::DeviceRadixSort::SortPairs(
            room, bytes, keys, indices, cells.size, 0, bits, call->stream);
    });
}

static inline cvt_status size_to_sort(const cvt_rt_call *call, cvt_rt_cells cells, size_t *bytes)
{
    cub::DoubleBuffer<uint32_t> none;
    CVT_RT_TRY(sort_by_key(call, cells, none, none, nullptr, *bytes));
    *bytes += sorting_buffers * bytes_of_buffer(cells);
    return CVT_OK;
}

static __global__ void write_cell_keys(const cvt_rt_binning job, uint32_t *keys, uint32_t *indices)
{
    const size_t i = thread_number();
    if (i >= job.cells.size) return;
    keys[i] = cvt_rt_key_of_point(&job, job.cells.geometry->layout, i);
    indices[i] = uint32_t(i);
}

static __global__ void gather_points(const cvt_rt_binning job, const uint32_t *indices)
{
    const size_t slot = thread_number();
    if (slot < job.cells.size) cvt_rt_store_point(&job, slot, indices[slot]);
}

// The first slot from `low` up to `high` whose key is not less than this one.
__device__ inline uint32_t first_slot_of(
    uint32_t key, const uint32_t *sorted, uint32_t low, uint32_t high)
{
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

constexpr unsigned starts_per_block = 16 * block_threads;

// A block first narrows the search to its own keys' slots, of which there are often none.
static __global__ void find_cell_starts(cvt_rt_cells cells, const uint32_t *sorted)
{
    __shared__ uint32_t bounds[2];
    const uint32_t first = blockIdx.x * starts_per_block;
    const uint32_t end = uint32_t(lesser(first + starts_per_block, cells.mask + 3));
    if (threadIdx.x < 2)
        bounds[threadIdx.x] = first_slot_of(threadIdx.x ? end : first, sorted, 0, cells.size);
    __syncthreads();
    for (uint32_t key = first + threadIdx.x; key < end; key += block_threads)
        cells.starts[key] = first_slot_of(key, sorted, bounds[0], bounds[1]);
}

static inline cvt_status bin_by_sorting(
    const cvt_rt_call *call, const cvt_rt_binning &job, unsigned char *workspace, size_t bytes)
{
    const cvt_rt_cells cells = job.cells;
    const size_t each = bytes_of_buffer(cells);
    const auto buffer = [&](size_t k) {
        return reinterpret_cast<uint32_t *>(workspace + k * each);
    };
    cub::DoubleBuffer<uint32_t> keys(buffer(0), buffer(1));
    cub::DoubleBuffer<uint32_t> indices(buffer(2), buffer(3));
    size_t room = bytes - sorting_buffers * each;

    const shape each_point = {blocks_for(cells.size)};
    CVT_RT_TRY(launch(call, lay_out_cells, {dim3(1), CVT_RT_CELL_SAMPLES}, job, nullptr, 0));
    CVT_RT_TRY(launch(call, write_cell_keys, each_point, job, keys.Current(), indices.Current()));
    CVT_RT_TRY(sort_by_key(call, cells, keys, indices, buffer(sorting_buffers), room));
    CVT_RT_TRY(launch(
        call, find_cell_starts, {blocks_for(size_t(cells.mask) + 3, starts_per_block)}, cells,
        keys.Current()));
    return launch(call, gather_points, each_point, job, indices.Current());
}

} // namespace cvt_rt_cuda

#endif
