// Sum doubles into a var, one value a thread.
#include "groups/groups.h"
#include "harness/batch.h"
#include "harness/comparison.h"
#include "harness/library.h"

namespace {

constexpr unsigned threads = 256;
// The values count up to this again and again, so every sum is exact in any order.
constexpr size_t period = 1024;

__device__ size_t this_index()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

__global__ void write_values(double *values)
{
    values[this_index()] = double(this_index() % period + 1);
}

__global__ void sum_by_warps(const double *values, size_t n, bench_total_view total)
{
    if (this_index() < n) total.reduce_add(values[this_index()]);
}

__global__ void sum_by_threads(const double *values, size_t n, double *total)
{
    if (this_index() < n) atomicAdd(total, values[this_index()]);
}

void measure_size(unsigned log_n, report &results)
{
    const size_t n = size_t(1) << log_n;
    const unsigned blocks = blocks_for(n, threads);
    const unsigned launches = batch::launches_for(n);
    const buffer<double> values = device_buffer<double>(n);
    write_values<<<blocks, threads, 0, stream()>>>(values.get());
    bench::total total;
    total.set(0, stream());

    const batch by_warps(launches, [&] {
        sum_by_warps<<<blocks, threads, 0, stream()>>>(values.get(), n, total.view());
    });
    const batch by_threads(launches, [&] {
        sum_by_threads<<<blocks, threads, 0, stream()>>>(values.get(), n, total.data());
    });
    const auto checked = [&](const batch *work) -> trial {
        return [&, work] {
            total.set(0, stream());
            const double seconds = work->seconds_each();
            const size_t sum = launches * n * (period + 1) / 2;
            require(total.get(stream()) == double(sum), "the sum is wrong");
            return seconds;
        };
    };
    comparison("reduce_add of 2^" + std::to_string(log_n) + " doubles", checked(&by_warps))
        .against("an atomicAdd a thread", checked(&by_threads), 15)
        .run(results, launches > 1 ? 11 : 3);
}

} // namespace

void measure_reduce_add(report &results)
{
    for (unsigned log_n : {14U, 20U, 28U}) measure_size(log_n, results);
}
