// Sorting in host memory on OpenMP's threads, against the same call on one.
#include "groups/groups.h"
#include "harness/comparison.h"

#include <alg.hpp>
#include <omp.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace {

// The target is for this many threads. With fewer, the rows have none.
constexpr int full_team = 16;
constexpr double speedup = 5;

// One-to-one, so the keys differ.
uint32_t key_number(uint32_t i)
{
    i = (i ^ i >> 16) * 0x85ebca6bU;
    i = (i ^ i >> 13) * 0xc2b2ae35U;
    return i ^ i >> 16;
}

alg_place host_place()
{
    alg_place place = {};
    place.memory = ALG_MEMORY_HOST;
    return place;
}

void expect(bool right)
{
    if (!right) throw std::runtime_error("the host's sort gave a wrong result");
}

void compare(report &results, const std::string &work, int threads, int rounds, const trial &sort)
{
    const auto on = [&](int count) {
        return [&sort, count] {
            omp_set_num_threads(count);
            return sort();
        };
    };
    comparison(work + ", " + std::to_string(threads) + " host threads", on(threads))
        .against("itself on one thread", on(1), threads == full_team ? speedup : no_target)
        .run(results, rounds);
}

void measure_numbers(report &results, int power, int threads, int rounds)
{
    const uint32_t n = uint32_t(1) << power;
    const alg_place place = host_place();
    alg::counts counts(n, &place);
    uint32_t *data = counts.data();
    std::vector<uint32_t> sorted(n);
    for (uint32_t i = 0; i < n; i++) sorted[i] = key_number(i);
    std::sort(sorted.begin(), sorted.end());

    compare(results, "sort 2^" + std::to_string(power) + " uint32_t", threads, rounds, [&] {
        for (uint32_t i = 0; i < n; i++) data[i] = key_number(i);
        const double seconds = host_seconds([&] { counts.sort(ALG_ASCENDING); });
        expect(std::equal(sorted.begin(), sorted.end(), data));
        return seconds;
    });
}

// The fields say which particle it is, in floats that are exact.
alg_particle particle_number(uint32_t i)
{
    const float high = float(i >> 12);
    const float low = float(i % 4096);
    return {{high, low, 1}, {low, high, 2}, float(i % 16), key_number(i)};
}

bool is_intact(const alg_particle &p)
{
    const alg_particle whole =
        particle_number(uint32_t(p.position.x) << 12 | uint32_t(p.position.y));
    return std::memcmp(&p, &whole, sizeof p) == 0;
}

void measure_structs(report &results, int power, int threads, int rounds)
{
    const uint32_t n = uint32_t(1) << power;
    const alg_place place = host_place();
    alg::particles particles(n, &place);
    alg_particle *data = particles.data();
    const auto out_of_order = [](const auto &a, const auto &b) { return a.cell >= b.cell; };

    const std::string work = "sort 2^" + std::to_string(power) + " 32-byte structs by a uint32_t";
    compare(results, work, threads, rounds, [&] {
        for (uint32_t i = 0; i < n; i++) data[i] = particle_number(i);
        const double seconds = host_seconds([&] { particles.sort_by_cell(ALG_ASCENDING); });
        expect(std::adjacent_find(data, data + n, out_of_order) == data + n);
        expect(std::all_of(data, data + n, is_intact));
        return seconds;
    });
}

} // namespace

void measure_host_sort(report &results)
{
    const int threads = std::min(omp_get_max_threads(), full_team);
    measure_numbers(results, 20, threads, 21);
    measure_numbers(results, 24, threads, 5);
    measure_structs(results, 20, threads, 11);
    measure_structs(results, 24, threads, 3);
}
