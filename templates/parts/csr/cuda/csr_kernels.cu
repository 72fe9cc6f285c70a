// Grouping pairs with CUB's radix sort, which is stable, and as fast for crowded rows as for even
// ones. It sorts only the bits that the rows need. One instance serves every element: a value of
// four bytes is sorted itself, and any other through its position.
#define CVT_RT_CUB_USER for_csr

#include "parts/cub/cuda/cub_calls.cuh"

#include "few_pairs.cuh"
#include "parts/cub/cuda/loading.cuh"
#include "sorted_pairs.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace cvt_rt_cuda {

static bool sorts_values(const cvt_rt_grouping &job, size_t size)
{
    return size == sizeof(uint32_t) && uintptr_t(job.values) % sizeof(uint32_t) == 0;
}

// The workspace has the sorted rows, the positions before and after if they are needed, and then
// CUB's own.
static size_t bytes_of_array(const cvt_rt_grouping &job)
{
    return cvt_rt_round_up(job.n * sizeof(uint32_t), CVT_RT_ALIGNMENT);
}

static size_t bytes_of_arrays(const cvt_rt_grouping &job, size_t size)
{
    return (sorts_values(job, size) ? 1 : 3) * bytes_of_array(job);
}

static uint32_t *array_number(const cvt_rt_grouping &job, size_t number)
{
    return reinterpret_cast<uint32_t *>(job.workspace + number * bytes_of_array(job));
}

static cvt_status sort_by_row(
    const cvt_rt_call *call, const cvt_rt_grouping &job, void *workspace, size_t &bytes,
    const uint32_t *values, uint32_t *sorted_values)
{
    int bits = 1;
    while (bits < 32 && (job.rows - 1) >> bits != 0) bits++;
    return call_cub(call, "cub::DeviceRadixSort", [&] {
        return cub::DeviceRadixSort::SortPairs(
            workspace, bytes, job.row_of, array_number(job, 0), values, sorted_values, job.n, 0,
            bits, call->stream);
    });
}

static cvt_status size_workspace(const cvt_rt_call *call, cvt_rt_grouping *job)
{
    const size_t size = call->schema->element->size;
    size_t for_cub = 0;
    job->workspace_bytes = 0;
    if (are_few_pairs(*job, size)) return CVT_OK;
    CVT_RT_TRY(sort_by_row(call, *job, nullptr, for_cub, nullptr, nullptr));
    job->workspace_bytes = bytes_of_arrays(*job, size) + for_cub;
    return CVT_OK;
}

static cvt_status sort_values(
    const cvt_rt_call *call, const cvt_rt_grouping &job, size_t size, unsigned word)
{
    void *const workspace = job.workspace + bytes_of_arrays(job, size);
    size_t bytes = job.workspace_bytes - bytes_of_arrays(job, size);
    if (sorts_values(job, size))
        return sort_by_row(
            call, job, workspace, bytes, reinterpret_cast<const uint32_t *>(job.values),
            reinterpret_cast<uint32_t *>(job.grouped));

    uint32_t *const positions = array_number(job, 1);
    uint32_t *const sorted = array_number(job, 2);
    const unsigned words = unsigned(size / word);
    CVT_RT_TRY(
        launch(call, number_pairs, {blocks_for(job.n, 4 * block_threads)}, positions, job.n));
    CVT_RT_TRY(sort_by_row(call, job, workspace, bytes, positions, sorted));
    return launch(call, gather_values, {blocks_for(job.n * words)}, job, sorted, words, word);
}

static cvt_status group_pairs(const cvt_rt_call *call, const cvt_rt_grouping *job)
{
    const size_t size = call->schema->element->size;
    const unsigned word = word_for(uintptr_t(job->values) | size);
    if (are_few_pairs(*job, size))
        return launch(call, group_few_pairs, {blocks_for(job->n)}, *job, unsigned(size), word);
    CVT_RT_TRY(sort_values(call, *job, size, word));
    CVT_RT_TRY(cvt_rt_device_kernels()->zero(call, job->bad, sizeof *job->bad));
    return launch_find_offsets(call, *job, array_number(*job, 0));
}

static cvt_status find_bad_pair(const cvt_rt_call *call, const cvt_rt_grouping *job)
{
    CVT_RT_TRY(cvt_rt_device_kernels()->fill(call, job->bad, &job->n, sizeof job->n, 1));
    return launch(
        call, note_bad_pair, {dim3(unsigned(cvt_rt_min(blocks_for(job->n).x, 2048)))}, *job);
}

} // namespace cvt_rt_cuda

const cvt_rt_csr_kernels *cvt_rt_device_csr_kernels(void)
{
    using namespace cvt_rt_cuda;
    static constexpr cvt_rt_csr_kernels kernels = {size_workspace, group_pairs, find_bad_pair};
    return &kernels;
}
