// Declared kernels on host threads, against OpenMP loops written by hand.
#include "groups/groups.h"
#include "groups/kernel_inputs.h"
#include "harness/comparison.h"
#include "harness/library.h"

#include <omp.h>

namespace {

constexpr double target = 0.95;
constexpr int rounds = 21;

void add_scaled_by_hand(float *__restrict__ x, float a, const float *__restrict__ y, size_t n)
{
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < n; i++) x[i] += a * y[i];
}

double sum_squares_by_hand(const float *y, size_t n)
{
    double sum = 0;
#pragma omp parallel for schedule(static) reduction(+ : sum)
    for (size_t i = 0; i < n; i++) sum += y[i] * y[i];
    return sum;
}

// On the threads that will use each part, so that it is in their caches.
void write_multiples(float *x, size_t n, float factor)
{
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < n; i++) x[i] = factor * input_at(i);
}

void check_multiples(const float *x, size_t n, float factor)
{
    size_t wrong = 0;
#pragma omp parallel for schedule(static) reduction(+ : wrong)
    for (size_t i = 0; i < n; i++) wrong += x[i] != factor * input_at(i);
    require(wrong == 0, "the update is wrong");
}

void measure_size(unsigned log_n, report &results)
{
    const size_t n = size_t(1) << log_n;
    const unsigned calls = calls_for(n);
    const std::string work =
        floats_text(log_n) + ", " + std::to_string(omp_get_max_threads()) + " host threads";
    const bench_place host = {BENCH_MEMORY_HOST, 0, nullptr};
    bench::floats x(n, &host);
    bench::floats y(n, &host);
    write_multiples(y.data(), n, 1);

    const auto updating = [&](auto update) -> trial {
        return [&, update] {
            write_multiples(x.data(), n, 0);
            const double seconds = host_seconds([&] {
                for (unsigned call = 0; call < calls; call++) update();
            });
            check_multiples(x.data(), n, scale * float(calls));
            return seconds / calls;
        };
    };
    comparison("kernel updates " + work, updating([&] { bench::add_scaled(x, scale, y); }))
        .against(
            "OpenMP by hand", updating([&] { add_scaled_by_hand(x.data(), scale, y.data(), n); }),
            target)
        .run(results, rounds);

    const auto reducing = [&](auto reduce) -> trial {
        return [&, reduce] {
            double total = 0;
            const double seconds = host_seconds([&] {
                for (unsigned call = 0; call < calls; call++) total += reduce();
            });
            require(total == calls * sum_of_squares(n), "the sum is wrong");
            return seconds / calls;
        };
    };
    const trial declared = reducing([&] {
        double sum = 0;
        bench::sum_squares(y, &sum);
        return sum;
    });
    comparison("kernel reduces " + work, declared)
        .against(
            "OpenMP by hand", reducing([&] { return sum_squares_by_hand(y.data(), n); }), target)
        .run(results, rounds);
}

} // namespace

void measure_host_kernels(report &results)
{
    for (const unsigned log_n : kernel_log_sizes) measure_size(log_n, results);
}
