// Keep the odd half of 2^27 words, in any order.
#include "contenders/contender.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t n = size_t(1) << 27;
constexpr unsigned threads = 512;
constexpr unsigned candidates = 8;
static_assert(n % (threads * candidates) == 0, "the kernels take whole blocks");

__device__ bool wanted(uint32_t word)
{
    return word % 2 != 0;
}

__device__ uint32_t candidate(const uint32_t *words, unsigned k, unsigned per_thread)
{
    return words[(size_t(blockIdx.x) * per_thread + k) * threads + threadIdx.x];
}

__global__ void by_atomic_add(const uint32_t *words, uint32_t *kept, unsigned *count)
{
    const uint32_t word = candidate(words, 0, 1);
    if (wanted(word)) kept[atomicAdd(count, 1)] = word;
}

__global__ void by_push(const uint32_t *words, bench_kept_view kept)
{
    const uint32_t word = candidate(words, 0, 1);
    if (wanted(word)) kept.push(word);
}

__global__ void by_block_of_one(const uint32_t *words, bench_kept_view kept)
{
    const uint32_t word = candidate(words, 0, 1);
    kept.push_block(&word, wanted(word));
}

// It loads every candidate first, so that all the loads are in flight at once.
__device__ void push_candidates(const uint32_t *words, bench_kept_view kept, uint32_t *values)
{
    uint32_t loaded[candidates];
    for (unsigned k = 0; k < candidates; k++) loaded[k] = candidate(words, k, candidates);
    unsigned count = 0;
    for (unsigned k = 0; k < candidates; k++)
        if (wanted(loaded[k])) values[count++] = loaded[k];
    kept.push_block(values, count);
}

// ptxas keeps so small an array in registers (-Xptxas -v shows no stack), by chains of selects.
__global__ void by_block_from_array(const uint32_t *words, bench_kept_view kept)
{
    uint32_t values[candidates];
    push_candidates(words, kept, values);
}

// The odd stride spreads a warp's values over the banks.
__global__ void by_block_from_shared(const uint32_t *words, bench_kept_view kept)
{
    __shared__ uint32_t values[threads][candidates + 1];
    push_candidates(words, kept, values[threadIdx.x]);
}

// Of the wanted words, whatever their order.
struct digest {
    unsigned long long count, sum;
    bool operator==(const digest &) const = default;
};

__global__ void add_to_digest(const uint32_t *words, size_t size, digest *total)
{
    digest mine = {0, 0};
    for (size_t i = blockIdx.x * threads + threadIdx.x; i < size; i += gridDim.x * threads) {
        if (!wanted(words[i])) continue;
        mine.count++;
        mine.sum += scramble(words[i]);
    }
    atomicAdd(&total->count, mine.count);
    atomicAdd(&total->sum, mine.sum);
}

class selection {
public:
    const buffer<uint32_t> words = device_buffer(n);
    bench::kept list{n, nullptr, stream()};
    // The peers write to the list's memory, and count here.
    const buffer<unsigned> count = device_buffer<unsigned>(1);

    selection()
    {
        write_on_device(words.get(), n, new_pattern());
        expected = digest_of(words.get(), n);
    }

    trial by_list(
        const char *what, void (*kernel)(const uint32_t *, bench_kept_view), unsigned per_thread)
    {
        return [this, what, kernel, per_thread] {
            const double seconds = time([&] {
                kernel<<<blocks_for(n, threads * per_thread), threads, 0, stream()>>>(
                    words.get(), list.view());
            });
            bench_usage usage;
            require(list.count(usage, stream()), "pushes were refused");
            check_kept(usage.size, what);
            return seconds;
        };
    }

    trial by_peer(const char *what, std::function<void()> select)
    {
        return [this, what, select] {
            const double seconds = time(select);
            check_kept(read_back(count.get()), what);
            return seconds;
        };
    }

private:
    const buffer<digest> total = device_buffer<digest>(1);
    digest expected;

    double time(const std::function<void()> &select)
    {
        poison(list.data(), n * sizeof(uint32_t));
        list.clear(stream());
        CHECK_CUDA(cudaMemsetAsync(count.get(), 0, sizeof(unsigned), stream()));
        return stream_seconds(select);
    }

    digest digest_of(const uint32_t *data, size_t size) const
    {
        CHECK_CUDA(cudaMemsetAsync(total.get(), 0, sizeof(digest), stream()));
        add_to_digest<<<512, threads, 0, stream()>>>(data, size, total.get());
        CHECK_CUDA(cudaGetLastError());
        return read_back(total.get());
    }

    void check_kept(size_t size, const std::string &what) const
    {
        if (size != expected.count)
            throw std::runtime_error(
                what + " kept " + std::to_string(size) + " words instead of " +
                std::to_string(expected.count));
        if (digest_of(list.data(), size) != expected)
            throw std::runtime_error(what + " kept the wrong words");
    }
};

} // namespace

void measure_push(report &results)
{
    selection job;
    size_t workspace_bytes = 0;
    const auto select_in = [&](void *workspace) {
        cub_select_odd(
            workspace, workspace_bytes, job.words.get(), n, job.list.data(), job.count.get());
    };
    select_in(nullptr);
    const buffer<char> workspace = device_buffer<char>(workspace_bytes);
    const auto add_atomically = [&] {
        by_atomic_add<<<blocks_for(n, threads), threads, 0, stream()>>>(
            job.words.get(), job.list.data(), job.count.get());
    };

    const char *const bare_name = "bare atomicAdd";
    const char *const cub_name = "cub::DeviceSelect::If";
    const trial bare = job.by_peer(bare_name, add_atomically);
    const trial cub = job.by_peer(cub_name, [&] { select_in(workspace.get()); });
    const auto start = [&](const char *work, auto kernel, unsigned per_thread) {
        return comparison(work, job.by_list(work, kernel, per_thread));
    };
    constexpr int rounds = 11;
    start("push half of 2^27 words", by_push, 1)
        .against(bare_name, bare, 0.95)
        .run(results, rounds);
    start("push_block, 1 a thread", by_block_of_one, 1)
        .against(bare_name, bare)
        .against(cub_name, cub)
        .run(results, rounds);
    start("push_block, 8 a thread", by_block_from_array, candidates)
        .against(bare_name, bare, 10)
        .against(cub_name, cub, 1)
        .run(results, rounds);
    start("push_block, 8 a thread, from shared memory", by_block_from_shared, candidates)
        .against(cub_name, cub)
        .run(results, rounds);
}
