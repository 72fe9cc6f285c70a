#include "harness/timing.h"

#include "harness/cuda.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>

std::vector<double> race(int rounds, const std::vector<trial> &trials)
{
    for (const trial &warm_up : trials) warm_up();

    std::vector<std::vector<double>> samples(trials.size());
    std::vector<size_t> order(trials.size());
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 random(1);
    for (int round = 0; round < rounds; round++) {
        std::shuffle(order.begin(), order.end(), random);
        for (size_t i : order) samples[i].push_back(trials[i]());
    }

    std::vector<double> medians;
    for (std::vector<double> &seconds : samples) {
        std::sort(seconds.begin(), seconds.end());
        medians.push_back(seconds[seconds.size() / 2]);
    }
    return medians;
}

double host_seconds(const std::function<void()> &work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double wall_seconds(const std::function<void()> &work)
{
    CHECK_CUDA(cudaDeviceSynchronize());
    const double seconds = host_seconds([&] {
        work();
        CHECK_CUDA(cudaDeviceSynchronize());
    });
    CHECK_CUDA(cudaGetLastError());
    return seconds;
}

static cudaEvent_t new_event()
{
    cudaEvent_t event = nullptr;
    CHECK_CUDA(cudaEventCreate(&event));
    return event;
}

double stream_seconds(const std::function<void()> &work)
{
    static const cudaEvent_t start = new_event();
    static const cudaEvent_t stop = new_event();
    CHECK_CUDA(cudaEventRecord(start, stream()));
    work();
    CHECK_CUDA(cudaEventRecord(stop, stream()));
    CHECK_CUDA(cudaGetLastError());
    CHECK_CUDA(cudaEventSynchronize(stop));
    float milliseconds = 0;
    CHECK_CUDA(cudaEventElapsedTime(&milliseconds, start, stop));
    return milliseconds / 1e3;
}
