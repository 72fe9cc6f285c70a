// Declared kernels on a GPU, against CUDA written by hand and against Thrust.
#include "contenders/algorithms.h"
#include "groups/groups.h"
#include "groups/kernel_inputs.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr unsigned threads = 256;

__device__ size_t this_index()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

__global__ void write_inputs(float *y)
{
    y[this_index()] = input_at(this_index());
}

__global__ void add_scaled_by_hand(
    float *__restrict__ x, float a, const float *__restrict__ y, size_t n)
{
    const size_t i = this_index();
    if (i < n) x[i] += a * y[i];
}

__global__ void count_wrong(const float *x, float factor, unsigned long long *wrong)
{
    if (x[this_index()] != factor * input_at(this_index())) atomicAdd(wrong, 1ULL);
}

void measure_update(unsigned log_n, const bench::floats &y, bool waits_for_each, report &results)
{
    const size_t n = y.size();
    const unsigned blocks = blocks_for(n, threads);
    const unsigned calls = calls_for(n);
    bench::floats x(n);
    const auto checked = [&](auto launch) -> trial {
        return [&, launch] {
            x.zero(stream());
            const double seconds = wall_seconds([&] {
                for (unsigned call = 0; call < calls; call++) {
                    launch();
                    if (waits_for_each) CHECK_CUDA(cudaStreamSynchronize(stream()));
                }
            });
            count_wrong<<<blocks, threads, 0, stream()>>>(
                x.data(), scale * float(calls), mismatches());
            check_no_mismatches("the update");
            return seconds / calls;
        };
    };
    const trial declared = checked([&] { bench::add_scaled(x, scale, y, stream()); });
    const trial by_hand = checked([&] {
        add_scaled_by_hand<<<blocks, threads, 0, stream()>>>(x.data(), scale, y.data(), n);
    });
    comparison(
        "kernel updates " + floats_text(log_n) + (waits_for_each ? "" : ", back to back"), declared)
        .against("CUDA by hand", by_hand, waits_for_each ? 0.97 : no_target)
        .run(results, 21);
}

void measure_reduction(unsigned log_n, const bench::floats &y, report &results)
{
    const size_t n = y.size();
    const unsigned calls = calls_for(n);
    const auto checked = [&](auto reduce) -> trial {
        return [&, reduce] {
            double total = 0;
            const double seconds = wall_seconds([&] {
                for (unsigned call = 0; call < calls; call++) total += reduce();
            });
            require(total == calls * sum_of_squares(n), "the sum is wrong");
            return seconds / calls;
        };
    };
    const trial declared = checked([&] {
        double sum = 0;
        bench::sum_squares(y, &sum, stream());
        return sum;
    });
    const trial thrust = checked([&] { return thrust_sum_of_squares(y.data(), n); });
    comparison("kernel reduces " + floats_text(log_n) + " to the host", declared)
        .against("Thrust, transform_reduce", thrust, log_n <= 20 ? 1.8 : 0.97)
        .run(results, 21);
}

} // namespace

void measure_kernels(report &results)
{
    // A block stays open, which makes Thrust's cudaMalloc and cudaFree as quick as they get.
    const buffer<uint32_t> neighbour = device_buffer(1);
    for (const unsigned log_n : kernel_log_sizes) {
        bench::floats y(size_t(1) << log_n);
        CHECK_CUDA(cudaDeviceSynchronize());
        write_inputs<<<blocks_for(y.size(), threads), threads, 0, stream()>>>(y.data());
        measure_update(log_n, y, true, results);
        if (calls_for(y.size()) > 1) measure_update(log_n, y, false, results);
        measure_reduction(log_n, y, results);
    }
}
