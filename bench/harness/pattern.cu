#include "harness/pattern.h"

#include <algorithm>
#include <cstring>
#include <future>
#include <vector>

namespace {

constexpr unsigned threads = 256;

__device__ unsigned long long mismatch_count;

struct one_period {
    static constexpr size_t length = fill_period / sizeof(uint32_t);
    uint32_t words[length];
};

unsigned blocks_to_stride(size_t n)
{
    return std::clamp(blocks_for(n, threads), 1U, 8192U);
}

template <class Visit>
__device__ void for_each_index(size_t n, Visit visit)
{
    for (size_t i = blockIdx.x * threads + threadIdx.x; i < n; i += gridDim.x * threads) visit(i);
}

__global__ void write_words(uint32_t *data, size_t n, pattern words)
{
    for_each_index(n, [&](size_t i) { data[i] = words[i]; });
}

__global__ void compare_words(const uint32_t *data, size_t n, pattern words)
{
    unsigned long long wrong = 0;
    for_each_index(n, [&](size_t i) { wrong += data[i] != words[i]; });
    if (wrong > 0) atomicAdd(&mismatch_count, wrong);
}

__global__ void compare_periods(const uint32_t *data, size_t n, one_period period)
{
    unsigned long long wrong = 0;
    for_each_index(n, [&](size_t i) { wrong += data[i] != period.words[i % one_period::length]; });
    if (wrong > 0) atomicAdd(&mismatch_count, wrong);
}

__global__ void store(uint32_t *target, uint32_t value)
{
    *target = value;
}

// Sums work(first, end) over [0, n). What may fit in a cache stays with the calling thread.
template <class Work>
size_t sum_over_slices(size_t n, Work work)
{
    const size_t slice = 32 * MiB / sizeof(uint32_t);
    if (n <= slice) return work(0, n);
    std::vector<std::future<size_t>> parts;
    for (size_t first = 0; first < n; first += slice)
        parts.push_back(std::async(std::launch::async, work, first, std::min(first + slice, n)));
    size_t sum = 0;
    for (std::future<size_t> &part : parts) sum += part.get();
    return sum;
}

void require_none(size_t wrong, const std::string &what)
{
    if (wrong > 0) throw std::runtime_error(what + ": " + std::to_string(wrong) + " wrong values");
}

} // namespace

pattern new_pattern()
{
    static uint32_t made = 0;
    return {scramble(++made)};
}

void write_on_host(uint32_t *data, size_t n, pattern words)
{
    sum_over_slices(n, [=](size_t first, size_t end) {
        for (size_t i = first; i < end; i++) data[i] = words[i];
        return end - first;
    });
}

void write_on_device(uint32_t *data, size_t n, pattern words)
{
    write_words<<<blocks_to_stride(n), threads, 0, stream()>>>(data, n, words);
    CHECK_CUDA(cudaGetLastError());
}

void check_on_host(const uint32_t *data, size_t n, pattern words, const std::string &what)
{
    const auto count_wrong = [=](size_t first, size_t end) {
        size_t wrong = 0;
        for (size_t i = first; i < end; i++) wrong += data[i] != words[i];
        return wrong;
    };
    require_none(sum_over_slices(n, count_wrong), what);
}

void check_on_device(const uint32_t *data, size_t n, pattern words, const std::string &what)
{
    compare_words<<<blocks_to_stride(n), threads, 0, stream()>>>(data, n, words);
    check_no_mismatches(what);
}

void check_filled(
    const void *data, size_t bytes, const void *element, size_t size, const std::string &what)
{
    one_period period;
    for (size_t at = 0; at < fill_period; at += size)
        std::memcpy(reinterpret_cast<char *>(period.words) + at, element, size);
    const size_t n = bytes / sizeof(uint32_t);
    compare_periods<<<blocks_to_stride(n), threads, 0, stream()>>>(
        static_cast<const uint32_t *>(data), n, period);
    check_no_mismatches(what);
}

unsigned long long *mismatches()
{
    void *address = nullptr;
    CHECK_CUDA(cudaGetSymbolAddress(&address, mismatch_count));
    return static_cast<unsigned long long *>(address);
}

void check_no_mismatches(const std::string &what)
{
    check_cuda(cudaGetLastError(), what.c_str());
    check_cuda(cudaStreamSynchronize(stream()), what.c_str());
    require_none(read_back(mismatches()), what);
}

void launch_store(uint32_t *target, uint32_t value, cudaStream_t on)
{
    store<<<1, 1, 0, on>>>(target, value);
}
