// What only a GPU shows: waiting, capture, pending errors, and sizes past 2^31.
#include "../runtime/stall.cuh"
#include "checks.h"

#include <functional>
#include <vector>

namespace {

// One call of each path through the algorithms, on containers long enough for several blocks.
struct every_path {
    static constexpr size_t n = 20000;
    const cudaStream_t s = independent_stream();
    alg_counts counts = ALG_INIT;
    alg_particles particles = ALG_INIT;
    alg_records records = ALG_INIT;
    alg_total total = ALG_INIT;
    std::vector<size_t> indices = std::vector<size_t>(n);
    std::vector<std::function<alg_status()>> queueing, waiting;

    every_path()
    {
        OK(alg_counts_resize_fill(&counts, n, 1, s));
        OK(alg_particles_resize_fill(&particles, n, {}, s));
        OK(alg_records_resize(&records, n, s));
        OK(alg_records_fill_serial(&records, 3, s));
        OK(alg_records_resize(&records, 100, s));
        OK(alg_total_create(&total, 0, nullptr, s));
        uint64_t *const out = alg_total_data(&total);
        queueing = {
            [=] { return alg_counts_sort(&counts, ALG_DESCENDING, s); },
            [=] { return alg_counts_inclusive_scan(&counts, s); },
            [=] { return alg_counts_sum(&counts, out, s); },
            [=] { return alg_particles_sort_by_cell(&particles, ALG_ASCENDING, s); },
            [=] { return alg_particles_exclusive_scan_mass(&particles, s); },
            [=] { return alg_particles_max_cell(&particles, (uint32_t *)out, s); },
            [=] { return alg_records_sum_serial(&records, (int64_t *)out, s); }};
        waiting = {
            [=] { return alg_counts_scatter(&counts, &counts, indices.data(), s); },
            [=] { return alg_counts_gather(&counts, &counts, indices.data(), n, s); },
            [=] { return alg_counts_unique(&counts, s); }};
    }

    void call_all()
    {
        for (const auto &call : queueing) OK(call());
        for (const auto &call : waiting) OK(call());
    }
};

__global__ void nothing() {}

} // namespace

Test(rules, the_users_pending_error_is_neither_reported_nor_consumed)
{
    every_path paths;
    nothing<<<1, 100000>>>();
    const cudaError_t pending = cudaPeekAtLastError();
    cr_assert(pending != cudaSuccess);
    paths.call_all();
    cr_assert(cudaGetLastError() == pending);
    uint64_t sum = 0;
    OK(alg_total_get(&paths.total, &sum, paths.s));
    cr_assert(sum == 300);
}

Test(rules, what_waits_is_refused_by_a_capture_that_takes_the_rest)
{
    every_path paths;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    CUDA(cudaStreamBeginCapture(paths.s, cudaStreamCaptureModeGlobal));
    for (const auto &call : paths.waiting) GIVES(ALG_ERROR_CAPTURE, call());
    for (const auto &call : paths.queueing) OK(call());
    CUDA(cudaStreamEndCapture(paths.s, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph, 0));
    CUDA(cudaGraphLaunch(replay, paths.s));
    uint64_t sum = 0;
    uint32_t last = 0;
    OK(alg_total_get(&paths.total, &sum, paths.s));
    OK(alg_counts_get(&paths.counts, paths.n - 1, &last, paths.s));
    cr_assert(sum == 300 && last == paths.n);
    CUDA(cudaGetLastError());
}

Test(rules, sorts_scans_and_reductions_to_the_device_do_not_wait)
{
    every_path paths;
    stall held;
    // The first calls load their kernels.
    for (const auto &call : paths.queueing) OK(call());
    OK(alg_synchronize(paths.s));
    held.hold(paths.s, 2000);
    for (size_t i = 0; i < paths.queueing.size(); i++) {
        OK(paths.queueing[i]());
        cr_assert(!held.is_over(), "call %zu waited", i);
    }
    held.release();
    OK(alg_synchronize(paths.s));
}

// Earlier versions cannot list CUB's kernels to load them ahead.
#if CUDART_VERSION >= 12050
Test(rules, first_calls_wait_for_no_other_stream)
{
    every_path paths;
    stall other;
    other.hold(independent_stream(), 2000);
    paths.call_all();
    OK(alg_synchronize(paths.s));
    cr_assert(!other.is_over());
    other.release();
}
#endif

namespace {

constexpr size_t large = (size_t(1) << 31) + 5;

__managed__ unsigned long long mistakes;

template <class Work>
__global__ void each(size_t n, Work work)
{
    const size_t threads = size_t(gridDim.x) * blockDim.x;
    for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += threads)
        if (!work(i)) atomicAdd(&mistakes, 1);
}

// `work` writes or checks element i, and says whether all is well.
template <class Work>
void for_all(const char *what, size_t n, Work work)
{
    each<<<4096, 256>>>(n, work);
    CUDA(cudaGetLastError());
    CUDA(cudaDeviceSynchronize());
    cr_assert(mistakes == 0, "%s: %llu of %zu elements are wrong", what, mistakes, n);
}

void require_gibibytes(size_t needed)
{
    size_t free = 0;
    size_t total = 0;
    CUDA(cudaMemGetInfo(&free, &total));
    cr_assert(free >> 30 >= needed, "this needs %zu GiB, and %zu are free", needed, free >> 30);
}

void count_down(uint32_t *data)
{
    for_all("writing", large, [=] __device__(size_t i) {
        data[i] = uint32_t(large - 1 - i);
        return true;
    });
}

void check_numbers()
{
    alg_counts counts = ALG_INIT;
    OK(alg_counts_create(&counts, large, nullptr, nullptr));
    uint32_t *const data = alg_counts_data(&counts);
    count_down(data);
    OK(alg_counts_sort(&counts, ALG_ASCENDING, nullptr));
    for_all("sort", large, [=] __device__(size_t i) { return data[i] == i; });

    uint64_t sum = 0;
    uint32_t greatest = 0;
    OK(alg_counts_sum(&counts, &sum, nullptr));
    OK(alg_counts_max(&counts, &greatest, nullptr));
    cr_assert(sum == large * (large - 1) / 2 && greatest == large - 1);

    OK(alg_counts_fill(&counts, 1, nullptr));
    OK(alg_counts_exclusive_scan(&counts, nullptr));
    for_all("exclusive_scan", large, [=] __device__(size_t i) { return data[i] == i; });

    OK(alg_counts_fill(&counts, 1, nullptr));
    OK(alg_counts_set(&counts, 1, 0, nullptr));
    OK(alg_counts_inclusive_scan(&counts, nullptr));
    OK(alg_counts_unique(&counts, nullptr));
    cr_assert(alg_counts_size(&counts) == large - 1);
    for_all("unique", large - 1, [=] __device__(size_t i) { return data[i] == i + 1; });

    const size_t far[] = {large - 2, 0};
    alg_counts picked = ALG_INIT;
    OK(alg_counts_gather(&picked, &counts, far, 2, nullptr));
    const size_t swapped[] = {0, large - 2};
    OK(alg_counts_scatter(&counts, &picked, swapped, nullptr));
    for_all("gather and scatter", large - 1, [=] __device__(size_t i) {
        return data[i] == (i == 0 ? large - 1 : i == large - 2 ? 1 : i + 1);
    });
}

void check_past_2_to_the_32()
{
    constexpr size_t n = (size_t(1) << 32) + 5;
    alg_counts counts = ALG_INIT;
    uint64_t sum = 0;
    uint32_t extreme = 0;
    OK(alg_counts_resize_fill(&counts, n, 1, nullptr));
    OK(alg_counts_set(&counts, n - 2, 7, nullptr));
    OK(alg_counts_set(&counts, large, 0, nullptr));
    OK(alg_counts_sum(&counts, &sum, nullptr));
    cr_assert(sum == n + 5);
    OK(alg_counts_max(&counts, &extreme, nullptr));
    cr_assert(extreme == 7);
    OK(alg_counts_min(&counts, &extreme, nullptr));
    cr_assert(extreme == 0);

    uint32_t *const data = alg_counts_data(&counts);
    OK(alg_counts_sort(&counts, ALG_ASCENDING, nullptr));
    for_all("sort", n, [=] __device__(size_t i) { return data[i] == (i == n - 1 ? 7 : i > 0); });
    OK(alg_counts_exclusive_scan(&counts, nullptr));
    for_all("scan", n, [=] __device__(size_t i) { return data[i] == uint32_t(i - (i > 0)); });
    OK(alg_counts_unique(&counts, nullptr));
    cr_assert(alg_counts_size(&counts) == n - 1);
}

void check_indices()
{
    alg_counts counts = ALG_INIT;
    size_t *indices = nullptr;
    OK(alg_counts_create(&counts, large, nullptr, nullptr));
    CUDA(cudaMalloc(&indices, large * sizeof *indices));
    uint32_t *const data = alg_counts_data(&counts);
    count_down(data);
    for_all("writing", large, [=] __device__(size_t i) {
        indices[i] = large - 1 - i;
        return true;
    });
    OK(alg_counts_scatter(&counts, &counts, indices, nullptr));
    for_all("scatter", large, [=] __device__(size_t i) { return data[i] == i; });
    OK(alg_counts_gather(&counts, &counts, indices, large, nullptr));
    for_all("gather", large, [=] __device__(size_t i) { return data[i] == large - 1 - i; });
}

void check_structs()
{
    alg_hits hits = ALG_INIT;
    OK(alg_hits_resize(&hits, large, nullptr));
    int2 *const data = alg_hits_data(&hits);
    for_all("writing", large, [=] __device__(size_t i) {
        data[i] = {-int(i % 2), int(i / 2)};
        return true;
    });
    OK(alg_hits_sort_by_x(&hits, ALG_ASCENDING, nullptr));
    for_all("sort_by_x", large, [=] __device__(size_t i) {
        const bool was_odd = i < large / 2;
        return data[i].x == -int(was_odd) && size_t(data[i].y) == (was_odd ? i : i - large / 2);
    });
}

} // namespace

Test(large, numbers)
{
    require_gibibytes(20);
    check_numbers();
}

Test(large, past_2_to_the_32)
{
    require_gibibytes(40);
    check_past_2_to_the_32();
}

Test(large, indices)
{
    require_gibibytes(66);
    check_indices();
}

Test(large, structs)
{
    require_gibibytes(67);
    check_structs();
}
