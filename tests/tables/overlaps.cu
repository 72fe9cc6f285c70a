#include "overlaps.cuh"

#include <criterion/criterion.h>

namespace {

__device__ unsigned long long total;

// `queue` gets where to add the results.
template <class Queue>
uint64_t sum_of(Queue queue)
{
    unsigned long long sum = 0;
    void *address = nullptr;
    cr_assert(cudaGetSymbolAddress(&address, total) == cudaSuccess);
    cr_assert(cudaMemcpyToSymbol(total, &sum, sizeof sum) == cudaSuccess);
    queue(static_cast<unsigned long long *>(address));
    const cudaError_t error = cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    cr_assert(error == cudaSuccess, "%s", cudaGetErrorString(error));
    return sum;
}

template <class Map, class Run>
void check(uint32_t keys, const tab_place *place, Run run)
try {
    check_every_overlap<Map>(keys, place, run);
} catch (const std::exception &error) {
    cr_assert_fail("%s", error.what());
}

template <class Map>
void overlap_in_a_kernel(uint32_t keys, const tab_place *place = nullptr)
{
    check<Map>(keys, place, [](size_t n, const overlap<Map> &work) {
        return sum_of([&](unsigned long long *sum) {
            sum_results<<<10 * blocks, block_threads>>>(0, 1, n, work, sum);
        });
    });
}

template <class Queue>
void overlap_in_two_kernels(Queue queue_odd_threads)
{
    tab_stream streams[2];
    for (tab_stream &stream : streams) cr_assert(cudaStreamCreate(&stream) == cudaSuccess);
    check<tab::wide>(20000, nullptr, [&](size_t n, const overlap<tab::wide> &work) {
        return sum_of([&](unsigned long long *sum) {
            queue_odd_threads(n, work, sum, streams[1]);
            sum_results<<<blocks, block_threads, 0, streams[0]>>>(0, 2, n, work, sum);
        });
    });
    for (tab_stream stream : streams) cr_assert(cudaStreamDestroy(stream) == cudaSuccess);
}

} // namespace

Test(overlaps, hold_for_every_layout)
{
    for (const uint32_t keys : {6U, 2500U}) {
        overlap_in_a_kernel<tab::pairs>(keys);
        overlap_in_a_kernel<tab::narrow>(keys);
        overlap_in_a_kernel<tab::wide>(keys);
        overlap_in_a_kernel<tab::voxels>(keys);
    }
}

Test(overlaps, hold_in_pinned_memory)
{
    const tab_place pinned = {TAB_MEMORY_PINNED, 0, nullptr};
    overlap_in_a_kernel<tab::wide>(50, &pinned);
}

// Each thread takes many keys, so the lanes of a warp come to be in different inserts.
Test(overlaps, hold_in_threads_that_loop)
{
    for (int round = 0; round < 3; round++)
        overlap_in_two_kernels([](size_t n, const auto &work, auto *sum, cudaStream_t stream) {
            sum_results<<<blocks, block_threads, 0, stream>>>(1, 2, n, work, sum);
        });
}

// One swaps a pair whole, and the other claims it first.
Test(overlaps, hold_between_code_for_old_and_new_architectures)
{
    overlap_in_two_kernels([](size_t n, const auto &work, auto *sum, cudaStream_t stream) {
        queue_in_old_code(1, n, &work, sum, stream);
    });
}
