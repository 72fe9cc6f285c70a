#include "contenders/sorted_grid.h"

#include <cub/device/device_radix_sort.cuh>

#include <cmath>

namespace {

constexpr unsigned threads = 256;

template <class Point>
__global__ void write_keys(
    const Point *__restrict__ points, unsigned n, int across, uint32_t *keys, uint32_t *indices)
{
    const unsigned i = blockIdx.x * threads + threadIdx.x;
    if (i >= n) return;
    const Point p = points[i];
    keys[i] = (int(p.z) * across + int(p.y)) * across + int(p.x);
    indices[i] = i;
}

__global__ void mark_ranges(const uint32_t *__restrict__ keys, unsigned n, uint2 *ranges)
{
    const unsigned slot = blockIdx.x * threads + threadIdx.x;
    if (slot >= n) return;
    const uint32_t key = keys[slot];
    if (slot == 0 || keys[slot - 1] != key) ranges[key].x = slot;
    if (slot == n - 1 || keys[slot + 1] != key) ranges[key].y = slot + 1;
}

// The threads take the points in the sorted order, so that neighbours read the same cells.
template <class Point>
__global__ void count_in_cells(
    const Point *__restrict__ points, unsigned n, int across, const uint32_t *__restrict__ indices,
    const uint2 *__restrict__ ranges, uint32_t *__restrict__ counts)
{
    const unsigned mine = blockIdx.x * threads + threadIdx.x;
    if (mine >= n) return;
    const Point p = points[indices[mine]];
    uint32_t count = 0;
    for (int z = max(int(p.z) - 1, 0); z <= min(int(p.z) + 1, across - 1); z++) {
        for (int y = max(int(p.y) - 1, 0); y <= min(int(p.y) + 1, across - 1); y++) {
            for (int x = max(int(p.x) - 1, 0); x <= min(int(p.x) + 1, across - 1); x++) {
                const uint2 range = ranges[(z * across + y) * across + x];
                for (unsigned slot = range.x; slot < range.y; slot++) {
                    const Point q = points[indices[slot]];
                    const Point d = {q.x - p.x, q.y - p.y, q.z - p.z};
                    count += d.x * d.x + d.y * d.y + d.z * d.z < 1;
                }
            }
        }
    }
    counts[indices[mine]] = count;
}

} // namespace

sorted_grid::sorted_grid(size_t n, double side)
    : n(unsigned(n)), cells_across(int(std::floor(side)) + 1),
      cells(size_t(cells_across) * cells_across * cells_across), keys(device_buffer(2 * n)),
      indices(device_buffer(2 * n)), ranges(device_buffer<uint2>(cells)),
      workspace(nullptr, nullptr)
{
    while (size_t(1) << bits < cells) bits++;
    cub::DoubleBuffer<uint32_t> none;
    CHECK_CUDA(cub::DeviceRadixSort::SortPairs(
        nullptr, workspace_bytes, none, none, this->n, 0, bits, stream()));
    workspace = device_buffer<char>(workspace_bytes);
}

template <class Point>
void sorted_grid::count(const Point *points, uint32_t *counts)
{
    const unsigned blocks = blocks_for(n, threads);
    cub::DoubleBuffer<uint32_t> sorted_keys(keys.get(), keys.get() + n);
    cub::DoubleBuffer<uint32_t> order(indices.get(), indices.get() + n);
    write_keys<<<blocks, threads, 0, stream()>>>(
        points, n, cells_across, sorted_keys.Current(), order.Current());
    CHECK_CUDA(cub::DeviceRadixSort::SortPairs(
        workspace.get(), workspace_bytes, sorted_keys, order, n, 0, bits, stream()));
    CHECK_CUDA(cudaMemsetAsync(ranges.get(), 0, cells * sizeof(uint2), stream()));
    mark_ranges<<<blocks, threads, 0, stream()>>>(sorted_keys.Current(), n, ranges.get());
    count_in_cells<<<blocks, threads, 0, stream()>>>(
        points, n, cells_across, order.Current(), ranges.get(), counts);
}

template void sorted_grid::count(const float3 *, uint32_t *);
template void sorted_grid::count(const double3 *, uint32_t *);
