// Algorithms on lists in one graph, which is replayed with new elements and a new size each time;
// and selections and gathers around the size where one launch stops doing all the work.
#include "checks.h"

#include <alg.hpp>
#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#define CUDA(call) cr_assert((call) == cudaSuccess, "%s", #call)

namespace {

template <class T>
T *on_device(const std::vector<T> &host)
{
    void *device = nullptr;
    CUDA(cudaMalloc(&device, host.size() * sizeof(T)));
    CUDA(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyDefault));
    CUDA(cudaDeviceSynchronize());
    return static_cast<T *>(device);
}

template <class Work>
cudaGraphExec_t captured(cudaStream_t s, Work work)
{
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    CUDA(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    work();
    CUDA(cudaStreamEndCapture(s, &graph));
    CUDA(cudaGraphInstantiateWithFlags(&replay, graph, 0));
    return replay;
}

template <class T>
bool same(const std::vector<T> &a, const std::vector<T> &b)
{
    return a.size() == b.size() &&
        (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

std::vector<unsigned char> random_flags(size_t n, std::mt19937 &random)
{
    std::vector<unsigned char> flags(n);
    for (unsigned char &flag : flags)
        flag = random() % 3 ? static_cast<unsigned char>(1 + random() % 255) : 0;
    return flags;
}

template <class T>
std::vector<T> flagged(
    const std::vector<T> &all, const std::vector<unsigned char> &flags, bool set = true)
{
    std::vector<T> kept;
    for (size_t i = 0; i < all.size(); i++)
        if ((flags[i] != 0) == set) kept.push_back(all[i]);
    return kept;
}

// What the graph of check_replays does.
std::vector<alg_int2> by_hand(std::vector<alg_int2> all, const std::vector<unsigned char> &flags)
{
    all = flagged(all, flags);
    std::stable_sort(all.begin(), all.end(), [](alg_int2 a, alg_int2 b) { return a.x > b.x; });
    all.erase(
        std::unique(all.begin(), all.end(), [](alg_int2 a, alg_int2 b) { return a.x == b.x; }),
        all.end());
    for (size_t i = 1; i < all.size(); i++) all[i].y += all[i - 1].y;
    return all;
}

void check_replays(size_t capacity)
{
    constexpr size_t untouched = SIZE_MAX;
    std::mt19937 random(static_cast<unsigned>(capacity));
    cudaStream_t s = nullptr;
    CUDA(cudaStreamCreate(&s));
    const std::vector<unsigned char> flags = random_flags(capacity, random);
    const bool *device_flags = reinterpret_cast<const bool *>(on_device(flags));
    size_t *indices = on_device(std::vector<size_t>(capacity + 1));
    alg::hits hits(capacity);
    alg::depths depths(capacity);
    cudaGraphExec_t replay = captured(s, [&] {
        hits.argsort_by_y(ALG_ASCENDING, indices, s);
        hits.select(device_flags, s);
        hits.sort_by_x(ALG_DESCENDING, s);
        hits.unique_by_x(s);
        hits.inclusive_scan_y(s);
        depths.sort(ALG_ASCENDING, s);
    });

    for (const size_t n : {capacity, size_t(0), capacity / 2, size_t(1), capacity - 1}) {
        std::vector<alg_int2> all(n);
        std::vector<float> reals(n);
        for (alg_int2 &hit : all) hit = {int(random() % n) - int(n / 2), int(random() % 100)};
        // These have the last key of the sort, as what lies past the size does.
        for (size_t i = 7; i < n; i += 50) all[i].x = INT32_MIN;
        for (float &real : reals) real = float(random() % 10000) - 5000.5F;
        hits.assign(all, s);
        depths.assign(reals, s);
        CUDA(cudaMemsetAsync(indices, 0xff, (capacity + 1) * sizeof *indices, s));
        CUDA(cudaGraphLaunch(replay, s));

        std::vector<size_t> order(n);
        std::vector<size_t> found(n + 1);
        std::iota(order.begin(), order.end(), size_t(0));
        std::stable_sort(
            order.begin(), order.end(), [&](size_t a, size_t b) { return all[a].y < all[b].y; });
        order.push_back(untouched);
        std::sort(reals.begin(), reals.end());
        cr_assert(same(hits.to_vector(s), by_hand(all, flags)), "%zu of %zu", n, capacity);
        cr_assert(same(depths.to_vector(s), reals), "%zu of %zu", n, capacity);
        CUDA(cudaMemcpy(found.data(), indices, (n + 1) * sizeof *indices, cudaMemcpyDefault));
        cr_assert(found == order, "%zu of %zu", n, capacity);
    }
    CUDA(cudaGraphExecDestroy(replay));
}

template <class Owner>
void check_moves(size_t n)
{
    using element = typename Owner::value_type;
    std::mt19937 random(static_cast<unsigned>(n));
    std::vector<uint32_t> words(n * sizeof(element) / sizeof(uint32_t));
    std::generate(words.begin(), words.end(), [&] { return uint32_t(random()); });
    std::vector<element> all(n);
    std::memcpy(all.data(), words.data(), n * sizeof(element));
    const std::vector<unsigned char> flags = random_flags(n, random);
    const bool *device_flags = reinterpret_cast<const bool *>(on_device(flags));
    std::vector<size_t> indices(n);
    std::vector<element> picked;
    for (size_t &index : indices) picked.push_back(all[index = random() % n]);

    Owner c;
    Owner other(n);
    c.assign(all);
    other.gather(c, on_device(indices), n);
    indices[n - 1] = n;
    cr_assert_throw(other.gather(c, on_device(indices), n), std::out_of_range);
    cr_assert(same(other.to_vector(), picked), "a gather of %zu", n);
    c.select(device_flags);
    cr_assert(same(c.to_vector(), flagged(all, flags)), "a select of %zu", n);
    c.assign(all);
    c.partition(device_flags, other);
    cr_assert(same(c.to_vector(), flagged(all, flags)), "a partition of %zu", n);
    cr_assert(same(other.to_vector(), flagged(all, flags, false)), "a partition of %zu", n);
}

} // namespace

Test(graphs, read_a_lists_size_at_each_replay)
{
    for (const size_t capacity : {size_t(100), size_t(16384), size_t(300001)})
        check_replays(capacity);
}

Test(moves, are_right_on_either_side_of_one_launch)
{
    for (const size_t n : {size_t(10000), size_t(16384), size_t(16385), size_t(2100000)})
        check_moves<alg::counts>(n);
    for (const size_t n : {size_t(10000), size_t(16384), size_t(16385)})
        check_moves<alg::particles>(n);
}
