// Insert and find 2^26 keys, against the rates at which the card updates and reads at random.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/pattern.h"

#include <tab.hpp>

namespace {

constexpr unsigned threads = 256;
constexpr uint32_t many = 1U << 26;
constexpr int rounds = 3;

enum class spread { random, sequential, strided, all_equal, few_distinct, zipf, runs };

// Key i of n. The keys from n on are missing from the table, where the first n all differ.
__device__ uint32_t key_number(spread keys, uint32_t i, uint32_t n)
{
    switch (keys) {
    case spread::sequential:
        return i;
    case spread::strided:
        return i * 32;
    case spread::all_equal:
        return 7;
    case spread::few_distinct:
        return scramble(scramble(i) % (n / 1024));
    case spread::zipf:
        return scramble(uint32_t(exp2(log2(double(n)) * scramble(i) / 0x1p32)));
    case spread::runs:
        return scramble(i / 16);
    default:
        return scramble(i);
    }
}

__device__ void widen(uint32_t x, uint32_t &to)
{
    to = x;
}

__device__ void widen(uint32_t x, uint64_t &to)
{
    to = uint64_t(scramble(x)) << 32 | x;
}

__device__ void widen(uint32_t x, float &to)
{
    to = float(x % 1000000);
}

__device__ void widen(uint32_t x, int3 &to)
{
    to = {int(x % 2048), int(x / 2048 % 2048), int(x / 2048 / 2048)};
}

__device__ uint32_t thread_index()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

template <class Key, class Value>
__global__ void make_pairs(spread keys, uint32_t n, Key *key, Value *value)
{
    const uint32_t i = thread_index();
    widen(key_number(keys, i, n), key[i]);
    if (i < n) widen(~key_number(keys, i, n), value[i]);
}

template <class View, class Key, class Value>
__global__ void insert_each(View map, const Key *keys, const Value *values)
{
    map.insert(keys[thread_index()], values[thread_index()]);
}

template <class View, class Key, class Value>
__global__ void find_each(View map, const Key *keys, Value *values, bool *found)
{
    found[thread_index()] = map.find(keys[thread_index()], &values[thread_index()]);
}

// With no `expected`, every key must be missing.
template <class Value>
__global__ void count_wrong(
    const Value *expected, const Value *values, const bool *found, unsigned long long *wrong)
{
    const uint32_t i = thread_index();
    const unsigned char flag = reinterpret_cast<const unsigned char *>(found)[i];
    if (expected ? flag != 1 || values[i] != expected[i] : flag != 0) atomicAdd(wrong, 1);
}

__global__ void swap_at_random(const uint32_t *keys, unsigned long long *slots, uint32_t count)
{
    const uint32_t key = keys[thread_index()];
    atomicCAS(&slots[__umulhi(scramble(key), count)], 0, key | 1);
}

__global__ void read_at_random(
    const uint32_t *keys, const unsigned long long *slots, uint32_t count, uint32_t *out)
{
    const unsigned long long slot = slots[__umulhi(scramble(keys[thread_index()]), count)];
    out[thread_index()] = uint32_t(slot >> 32 ^ slot);
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), uint32_t n, Arguments... arguments)
{
    kernel<<<n / threads, threads, 0, stream()>>>(arguments...);
    CHECK_CUDA(cudaGetLastError());
}

// One access for each key, in as many 8-byte slots as a half-full table has.
class hardware {
public:
    explicit hardware(uint32_t n) : n(n)
    {
        launch(make_pairs<uint32_t, uint32_t>, n, spread::random, n, keys.get(), out.get());
        poison(slots.get(), 2 * sizeof slots[0] * n);
    }

    const trial swaps = [this] {
        CHECK_CUDA(cudaMemsetAsync(slots.get(), 0, 2 * sizeof slots[0] * n, stream()));
        return stream_seconds([&] { launch(swap_at_random, n, keys.get(), slots.get(), 2 * n); });
    };
    const trial reads = [this] {
        return stream_seconds(
            [&] { launch(read_at_random, n, keys.get(), slots.get(), 2 * n, out.get()); });
    };

private:
    const uint32_t n;
    const buffer<uint32_t> keys = device_buffer(n), out = device_buffer(n);
    const buffer<unsigned long long> slots = device_buffer<unsigned long long>(2 * size_t(n));
};

// A kernel looks keys up in a read-only view. A writing one has to see other threads' changes.
enum class caller { host, kernel, writing_kernel };

// n pairs, and a table whose capacity they fill. `find` needs an `insert` to have run.
template <class Map>
class workload {
public:
    using Key = typename Map::key_type;
    using Value = typename Map::mapped_type;

    explicit workload(uint32_t n) : n(n), map(n, nullptr, stream()) { use(spread::random); }

    void use(spread kind)
    {
        launch(make_pairs<Key, Value>, 2 * n, kind, n, keys.get(), values.get());
        distinct = kind <= spread::strided ? n : 0;
    }

    trial insert(caller from)
    {
        return [=, this] {
            map.clear(stream());
            const double seconds = stream_seconds([&] {
                if (from == caller::host)
                    map.insert(keys.get(), values.get(), n, stream());
                else
                    launch(
                        insert_each<decltype(map.view()), Key, Value>, n, map.view(), keys.get(),
                        values.get());
            });
            // Where keys repeat, every run must agree with the first.
            if (distinct == 0) distinct = map.size(stream());
            require(map.size(stream()) == distinct, "a map has the wrong size");
            find(caller::host, true)();
            return seconds;
        };
    }

    trial find(caller from, bool hits)
    {
        return [=, this] {
            const Key *sought = keys.get() + (hits ? 0 : n);
            poison(out.get(), sizeof(Value) * n);
            poison(found.get(), n);
            const double seconds = stream_seconds([&] {
                if (from == caller::host)
                    map.find(sought, n, out.get(), found.get(), stream());
                else if (from == caller::writing_kernel)
                    launch(
                        find_each<decltype(map.view()), Key, Value>, n, map.view(), sought,
                        out.get(), found.get());
                else
                    launch(
                        find_each<decltype(map.cview()), Key, Value>, n, map.cview(), sought,
                        out.get(), found.get());
            });
            launch(
                count_wrong<Value>, n, hits ? values.get() : nullptr, out.get(), found.get(),
                mismatches());
            check_no_mismatches("a map's find");
            return seconds;
        };
    }

private:
    const uint32_t n;
    size_t distinct = 0;
    Map map;
    const buffer<Key> keys = device_buffer<Key>(2 * size_t(n));
    const buffer<Value> values = device_buffer<Value>(n), out = device_buffer<Value>(n);
    const buffer<bool> found = device_buffer<bool>(n);
};

struct targets {
    double bulk = no_target, kernel = no_target, hits = no_target, misses = no_target;
};

template <class Map>
void measure_table(
    report &results, const std::string &name, workload<Map> &work, const hardware &card,
    targets aim = {})
{
    const auto insert = [&](const char *what, caller from, double target) {
        comparison(what + name, work.insert(from))
            .against("random CAS", card.swaps, target)
            .run(results, rounds);
    };
    const auto find = [&](const char *what, caller from, bool hits, double target) {
        comparison(what + name, work.find(from, hits))
            .against("random reads", card.reads, target)
            .run(results, rounds);
    };
    insert("map insert, ", caller::host, aim.bulk);
    insert("map insert in a kernel, ", caller::kernel, aim.kernel);
    find("map hits, ", caller::host, true, aim.hits);
    find("map misses, ", caller::host, false, aim.misses);
    if (aim.hits == no_target) return;
    find("map hits in a kernel, ", caller::kernel, true, aim.hits);
    find("map misses in a kernel, ", caller::kernel, false, aim.misses);
    find("map hits in a mutable view, ", caller::writing_kernel, true, no_target);
    find("map misses in a mutable view, ", caller::writing_kernel, false, no_target);
}

void measure_half_full(report &results, const hardware &card)
{
    workload<tab::pairs> work(many);
    measure_table(results, "half full", work, card, {1.3, 0.83, 0.9, 0.85});

    using named = std::pair<const char *, spread>;
    for (const auto &[name, keys] :
         {named{"sequential keys", spread::sequential}, named{"strided keys", spread::strided}}) {
        work.use(keys);
        measure_table(results, name, work, card);
    }
    for (const auto &[name, keys] :
         {named{"one key", spread::all_equal}, named{"2^16 distinct keys", spread::few_distinct},
          named{"Zipf keys", spread::zipf}, named{"keys in runs of 16", spread::runs}}) {
        work.use(keys);
        comparison(std::string("map insert, ") + name, work.insert(caller::host))
            .against("insert in a kernel", work.insert(caller::kernel), within(1.05))
            .run(results, rounds);
    }
}

template <class Map>
void measure_other(report &results, const char *name, const hardware &card, uint32_t n = many)
{
    workload<Map> work(n);
    measure_table(results, name, work, card);
}

} // namespace

void measure_tables(report &results)
{
    const hardware card(many);
    measure_half_full(results, card);
    measure_other<tab::dense>(results, "80% full", card);
    measure_other<tab::wide>(results, "64-bit pairs", card);
    measure_other<tab::voxels>(results, "12-byte keys", card);

    constexpr uint32_t cached = 1U << 20;
    measure_other<tab::pairs>(results, "2^20 keys in L2", hardware(cached), cached);
}
