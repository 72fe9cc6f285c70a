// Group pairs into rows of 16 on average, against Thrust's stable sort and bounds.
#include "contenders/algorithms.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr unsigned threads = 256;
constexpr size_t pairs_per_row = 16;

enum class spread { uniform, zipf, nearly_ordered };

struct pairs {
    spread how;
    uint32_t n, rows;
    pattern noise;

    __device__ uint32_t row_of(uint32_t i) const
    {
        const uint32_t random = noise[i];
        if (how == spread::uniform) return random % rows;
        // Each pair is within 8 rows of its place.
        if (how == spread::nearly_ordered)
            return min(max(i / uint32_t(pairs_per_row) + random % 17, 8U) - 8, rows - 1);
        // The row of rank k is drawn in proportion to 1 / k. An odd factor scatters the ranks.
        const uint32_t rank = min(uint32_t(pow(rows + 1.0, random / 4294967296.0)), rows) - 1;
        return rank * 0x9e3779b1U % rows;
    }
};

__global__ void write_pairs(pairs p, uint32_t *row_of, uint32_t *values)
{
    const uint32_t i = blockIdx.x * threads + threadIdx.x;
    row_of[i] = p.row_of(i);
    values[i] = i;
}

// Pair i has the value i. So all is right if each lies within its row, after any earlier one.
__global__ void check_groups(
    pairs p, const size_t *offsets, const uint32_t *values, unsigned long long *wrong)
{
    const uint32_t k = blockIdx.x * threads + threadIdx.x;
    const uint32_t row = p.row_of(values[k]);
    bool right = values[k] < p.n && offsets[row] <= k && k < offsets[row + 1];
    if (right && k > offsets[row]) right = values[k - 1] < values[k];
    if (k < p.rows) right = right && offsets[k] <= offsets[k + 1];
    if (k == 0) right = right && offsets[0] == 0 && offsets[p.rows] == p.n;
    if (!right) atomicAdd(wrong, 1);
}

void measure_build(report &results, spread how, const char *name, unsigned log_n)
{
    const size_t n = size_t(1) << log_n;
    const size_t rows = n / pairs_per_row;
    const unsigned blocks = blocks_for(n, threads);
    const auto row_of = device_buffer(n);
    const auto values = device_buffer(n);
    const auto offsets = device_buffer<size_t>(rows + 1);
    const size_t workspace_bytes = 16 * n + MiB;
    const auto workspace = device_buffer<char>(workspace_bytes);
    bench::groups groups;

    // New pairs for each run, so no earlier result can pass.
    const auto fresh_pairs = [&] {
        const pairs p = {how, uint32_t(n), uint32_t(rows), new_pattern()};
        write_pairs<<<blocks, threads, 0, stream()>>>(p, row_of.get(), values.get());
        return p;
    };
    const trial by_cuvette = [&] {
        const pairs p = fresh_pairs();
        const double seconds =
            wall_seconds([&] { groups.build(rows, row_of.get(), values.get(), n, stream()); });
        check_groups<<<blocks, threads, 0, stream()>>>(
            p, groups.offsets(), groups.data(), mismatches());
        check_no_mismatches("build");
        return seconds;
    };
    const auto by_thrust = [&](cub_workspace given) -> trial {
        return [&, given] {
            const pairs p = fresh_pairs();
            const double seconds = wall_seconds([&] {
                thrust_group_pairs(row_of.get(), values.get(), n, offsets.get(), rows, given);
            });
            check_groups<<<blocks, threads, 0, stream()>>>(
                p, offsets.get(), values.get(), mismatches());
            check_no_mismatches("Thrust's groups");
            return seconds;
        };
    };
    comparison("build from 2^" + std::to_string(log_n) + " pairs, " + name, by_cuvette)
        .against("Thrust, stable sort + bounds", by_thrust({}), 1.4)
        .against("the same, allocated ahead", by_thrust({workspace.get(), workspace_bytes}))
        .run(results, 31);
}

} // namespace

void measure_csr_build(report &results)
{
    // A block stays open, which makes Thrust's cudaMalloc and cudaFree as quick as they get.
    const buffer<uint32_t> neighbour = device_buffer(1);
    for (const unsigned log_n : {14, 20, 24}) {
        measure_build(results, spread::uniform, "uniform", log_n);
        measure_build(results, spread::zipf, "Zipf", log_n);
        measure_build(results, spread::nearly_ordered, "nearly ordered", log_n);
    }
}
