#include "contenders/grouping.h"

#include <cub/device/device_select.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

namespace {

// Thrust holds one allocation at a time here.
struct from_workspace {
    using value_type = char;
    cub_workspace workspace;

    char *allocate(ptrdiff_t bytes) const
    {
        require(size_t(bytes) <= workspace.bytes, "Thrust's workspace is too small");
        return static_cast<char *>(workspace.data);
    }
    void deallocate(char *, size_t) const {}
};

__global__ void gather_words(
    const uint32_t *words, const size_t *indices, int n, uint32_t *picked, size_t *count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) picked[i] = words[indices[i]];
    if (i == 0) *count = n;
}

} // namespace

void thrust_group_pairs(
    uint32_t *row_of, uint32_t *values, size_t n, size_t *offsets, size_t rows,
    cub_workspace workspace)
{
    const auto on_stream = thrust::cuda::par_nosync.on(stream());
    from_workspace allocator = {workspace};
    if (workspace.data)
        thrust::stable_sort_by_key(
            thrust::cuda::par_nosync(allocator).on(stream()), row_of, row_of + n, values);
    else
        thrust::stable_sort_by_key(on_stream, row_of, row_of + n, values);
    const thrust::counting_iterator<uint32_t> row(0);
    thrust::lower_bound(on_stream, row_of, row_of + n, row, row + rows + 1, offsets);
}

void cub_select(
    cub_workspace &workspace, const uint32_t *words, const bool *flags, int n, uint32_t *kept,
    size_t *count)
{
    CHECK_CUDA(cub::DeviceSelect::Flagged(
        workspace.data, workspace.bytes, words, flags, kept, count, n, stream()));
}

void plain_gather(
    const uint32_t *words, const size_t *indices, int n, uint32_t *picked, size_t *count)
{
    gather_words<<<blocks_for(n, 256), 256, 0, stream()>>>(words, indices, n, picked, count);
}
