// Sort, sum and scan, against Thrust and against CUB with its memory allocated ahead.
#include "contenders/algorithms.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/pattern.h"

#include <alg.hpp>

namespace {

constexpr size_t particle_count = size_t(1) << 25;
constexpr int word_count = 1 << 28;

static_assert(sizeof(peer_particle) == sizeof(alg_particle));
static_assert(offsetof(peer_particle, cell) == offsetof(alg_particle, cell));

__device__ size_t own_index()
{
    return size_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

// `scramble` gives each particle a different cell, and the other fields say which particle it is.
__device__ peer_particle particle_number(uint32_t i)
{
    const float high = float(i >> 12);
    const float low = float(i % 4096);
    return {{high, low, 1}, {low, high, 2}, float(i % 16 == 0), scramble(i)};
}

__global__ void write_particles(peer_particle *particles)
{
    particles[own_index()] = particle_number(uint32_t(own_index()));
}

__global__ void check_particles(const peer_particle *sorted, unsigned long long *wrong)
{
    const size_t i = own_index();
    const peer_particle p = sorted[i];
    const peer_particle whole =
        particle_number(uint32_t(p.position[0]) << 12 | uint32_t(p.position[1]));
    const bool intact = p.cell == whole.cell && p.mass == whole.mass &&
        p.velocity[0] == whole.velocity[0] && p.velocity[1] == whole.velocity[1];
    if (!intact || (i > 0 && sorted[i - 1].cell >= p.cell)) atomicAdd(wrong, 1);
}

// `scramble` is one-to-one, so the words differ. Their sum shows that they are the same ones.
__global__ void check_ascending(const uint32_t *sorted, unsigned long long *wrong)
{
    const size_t i = own_index();
    if (i > 0 && sorted[i - 1] >= sorted[i]) atomicAdd(wrong, 1);
}

__global__ void check_running_sums(const uint32_t *sums, pattern words, unsigned long long *wrong)
{
    const size_t i = own_index();
    if (sums[i] - (i > 0 ? sums[i - 1] : 0) != words[i]) atomicAdd(wrong, 1);
}

void measure_struct_sort(report &results)
{
    constexpr size_t n = particle_count;
    alg::particles particles(n, nullptr, stream());
    auto *const data = reinterpret_cast<peer_particle *>(particles.data());
    const auto keys = device_buffer(n);
    const auto indices = device_buffer(n);
    const auto gathered = device_buffer<peer_particle>(n);

    const auto sorts = [&](const char *name, peer_particle *result, std::function<void()> sort) {
        return [=] {
            poison(result, n * sizeof *result);
            write_particles<<<n / 256, 256, 0, stream()>>>(data);
            const double seconds = wall_seconds(sort);
            check_particles<<<n / 256, 256, 0, stream()>>>(result, mismatches());
            check_no_mismatches(name);
            return seconds;
        };
    };
    const auto by_cuvette = [&] { particles.sort_by_cell(ALG_ASCENDING, stream()); };
    const auto by_comparator = [&] { thrust_sort_by_cell(data, n); };
    const auto by_keys = [&] {
        thrust_sort_keys_and_gather(data, n, keys.get(), indices.get(), gathered.get());
    };
    comparison("sort 2^25 32-byte structs by a uint32_t", sorts("sort_by_cell", data, by_cuvette))
        .against("Thrust, comparator", sorts("stable_sort", data, by_comparator), 8)
        .against("Thrust, sort_by_key + gather", sorts("sort_by_key", gathered.get(), by_keys), 1)
        .run(results, 9);
}

void measure_field_sum(report &results)
{
    constexpr size_t n = particle_count;
    const auto structs = device_buffer<peer_particle>(n);
    write_particles<<<n / 256, 256, 0, stream()>>>(structs.get());
    alg::columns columns;
    columns.assign(reinterpret_cast<const alg_particle *>(structs.get()), n, stream());

    const auto sums = [](std::function<float()> sum) {
        return [=] {
            float mass = 0;
            const double seconds = wall_seconds([&] { mass = sum(); });
            require(mass == float(n / 16), "the sum of the masses is wrong");
            return seconds;
        };
    };
    comparison(
        "sum one soa field of 2^25 structs", sums([&] { return columns.sum_mass(stream()); }))
        .against(
            "Thrust, transform_reduce", sums([&] { return thrust_sum_of_mass(structs.get(), n); }),
            5)
        .run(results, 31);
}

// 2^28 words, and what CUB needs to work on them.
struct plain_numbers {
    alg::counts counts{size_t(word_count), nullptr, stream()};
    uint32_t *const data = counts.data();
    const pattern words = new_pattern();
    const buffer<uint64_t> sum = device_buffer<uint64_t>(1);
    uint64_t expected_sum = 0;

    plain_numbers()
    {
        for (size_t i = 0; i < word_count; i++) expected_sum += words[i];
    }

    // `call` takes a workspace, as CUB's functions do.
    template <class Call>
    static std::function<void()> with_workspace(Call call)
    {
        cub_workspace workspace;
        call(workspace);
        const std::shared_ptr<char[]> memory = device_buffer<char>(workspace.bytes);
        return [=] {
            cub_workspace ready = {memory.get(), workspace.bytes};
            call(ready);
        };
    }

    // The stream is idle when the clock starts, so the time that the host takes counts too.
    trial timed(std::function<void()> work, std::function<void()> check) const
    {
        return [=, this] {
            write_on_device(data, word_count, words);
            poison(sum.get(), sizeof(uint64_t));
            const double seconds = wall_seconds(work);
            check();
            return seconds;
        };
    }

    void queue_sum() const { alg_rt_check(alg_counts_sum(counts.handle(), sum.get(), stream())); }
    void check_sum() const { require(read_back(sum.get()) == expected_sum, "the sum is wrong"); }
};

// `by_cub` takes a cub_algorithms and a workspace.
template <class ByCub>
void race_with_cub(
    report &results, const plain_numbers &p, const char *work, int rounds,
    std::function<void()> by_cuvette, ByCub by_cub, std::function<void()> check)
{
    const auto peer = [&](auto cub) {
        return p.timed(
            p.with_workspace([=](cub_workspace &workspace) { by_cub(cub, workspace); }), check);
    };
    comparison(work, p.timed(by_cuvette, check))
        .against("CUB, int count", peer(cub_algorithms<int>{}), 0.97)
        .against("CUB, size_t count", peer(cub_algorithms<size_t>{}), 0.97)
        .run(results, rounds);
}

void measure_sort(report &results, plain_numbers &p)
{
    const auto spare = device_buffer(word_count);
    const auto by_cuvette = [&] { p.counts.sort(ALG_ASCENDING, stream()); };
    const auto by_cub = [&](auto cub, cub_workspace &workspace) {
        require(cub.sort(workspace, p.data, spare.get(), word_count) == p.data, "CUB moved");
    };
    const auto check = [&] {
        check_ascending<<<word_count / 256, 256, 0, stream()>>>(p.data, mismatches());
        check_no_mismatches("sort");
        p.queue_sum();
        p.check_sum();
    };
    race_with_cub(results, p, "sort 2^28 uint32_t", 11, by_cuvette, by_cub, check);
}

void measure_sum(report &results, plain_numbers &p)
{
    const auto by_cuvette = [&] { p.queue_sum(); };
    const auto by_cub = [&](auto cub, cub_workspace &workspace) {
        cub.sum(workspace, p.data, word_count, p.sum.get());
    };
    const auto check = [&] { p.check_sum(); };
    race_with_cub(results, p, "sum 2^28 uint32_t in 64 bits", 31, by_cuvette, by_cub, check);
}

void measure_scan(report &results, plain_numbers &p)
{
    const auto by_cuvette = [&] { p.counts.inclusive_scan(stream()); };
    const auto by_cub = [&](auto cub, cub_workspace &workspace) {
        cub.scan(workspace, p.data, word_count);
    };
    const auto check = [&] {
        check_running_sums<<<word_count / 256, 256, 0, stream()>>>(p.data, p.words, mismatches());
        check_no_mismatches("scan");
    };
    race_with_cub(results, p, "scan 2^28 uint32_t", 31, by_cuvette, by_cub, check);
}

} // namespace

void measure_algorithms(report &results)
{
    measure_struct_sort(results);
    measure_field_sum(results);
    plain_numbers numbers;
    measure_sort(results, numbers);
    measure_sum(results, numbers);
    measure_scan(results, numbers);
}
