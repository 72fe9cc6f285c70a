// Push far more than fits. The peer takes a slot with one atomic, and only checks the bound.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr unsigned threads = 256;
constexpr int rounds = 9;
constexpr const char *bare_name = "bare bounded atomicAdd";

using counter = unsigned long long;

__device__ unsigned this_thread()
{
    return blockIdx.x * threads + threadIdx.x;
}

// Every value says which row it was pushed to, so one in the wrong place, or none, shows.
__device__ uint32_t value_for(unsigned row)
{
    return scramble(row) & 0x7fffffff;
}

constexpr unsigned rows = 1'000'000;
constexpr unsigned row_capacity = 32;
constexpr unsigned pushes_per_row = 80;

enum class order { thread_per_row, rows_in_turn, row_by_row, shuffled };

struct bare_rows {
    uint32_t *elements;
    counter *counts;
    size_t pitch;

    __device__ void push(unsigned row, uint32_t value) const
    {
        const counter j = atomicAdd(&counts[row], 1);
        if (j < row_capacity) elements[j * pitch + row] = value;
    }
};

template <class Rows>
__global__ void flood_rows(Rows view, order how)
{
    const unsigned i = this_thread();
    if (how == order::thread_per_row) {
        for (unsigned j = 0; i < rows && j < pushes_per_row; j++) view.push(i, value_for(i));
        return;
    }
    if (i >= rows * pushes_per_row) return;
    unsigned row = how == order::row_by_row ? i / pushes_per_row : i % rows;
    // The factor shares no divisor with the number of rows, so each still gets its share.
    if (how == order::shuffled) row = row * 4093 % rows;
    view.push(row, value_for(row));
}

__global__ void check_rows(bare_rows filled, counter count, counter *wrong)
{
    const unsigned row = this_thread();
    if (row >= rows) return;
    bool right = filled.counts[row] == count;
    for (unsigned j = 0; j < row_capacity; j++)
        right = right && filled.elements[j * filled.pitch + row] == value_for(row);
    if (!right) atomicAdd(wrong, 1);
}

void measure_rows(bench::neighbours &ragged, order how, const std::string &name, report &results)
{
    const bare_rows bare = {
        ragged.data(), reinterpret_cast<counter *>(ragged.counts()), ragged.pitch()};
    const auto flood = [&](auto view, counter count_after) {
        ragged.clear(stream());
        poison(ragged.data(), row_capacity * ragged.pitch() * sizeof(uint32_t));
        const size_t n = how == order::thread_per_row ? rows : rows * pushes_per_row;
        const double seconds = stream_seconds(
            [&] { flood_rows<<<blocks_for(n, threads), threads, 0, stream()>>>(view, how); });
        check_rows<<<blocks_for(rows, threads), threads, 0, stream()>>>(
            bare, count_after, mismatches());
        check_no_mismatches("the flooded rows");
        return seconds;
    };
    const trial by_push = [&] {
        const double seconds = flood(ragged.view(), row_capacity);
        bench_usage usage;
        require(!ragged.count(usage, stream()), "no refusal was reported");
        require(usage.needed == pushes_per_row, "`needed` is wrong");
        return seconds;
    };
    comparison("push 80 into rows of 32, " + name, by_push)
        .against(
            bare_name, [&] { return flood(bare, pushes_per_row); }, within(1.3))
        .run(results, rounds);
}

constexpr unsigned list_capacity = 1 << 20;
constexpr unsigned list_pushes = 1 << 24;

struct bare_list {
    uint32_t *elements;
    counter *count;

    __device__ void push(uint32_t value) const
    {
        const counter i = atomicAdd(count, 1);
        if (i < list_capacity) elements[i] = value;
    }
};

template <class List>
__global__ void flood_list(List list)
{
    list.push(this_thread());
}

__global__ void check_list(bare_list filled, counter count, counter *wrong)
{
    if (*filled.count != count || filled.elements[this_thread()] >= list_pushes)
        atomicAdd(wrong, 1);
}

void measure_list(report &results)
{
    bench::kept list(list_capacity, nullptr, stream());
    const bare_list bare = {list.data(), reinterpret_cast<counter *>(list.size_data())};
    const auto flood = [&](auto view, counter count_after) {
        list.clear(stream());
        poison(list.data(), list_capacity * sizeof(uint32_t));
        const double seconds = stream_seconds(
            [&] { flood_list<<<list_pushes / threads, threads, 0, stream()>>>(view); });
        check_list<<<list_capacity / threads, threads, 0, stream()>>>(
            bare, count_after, mismatches());
        check_no_mismatches("the flooded list");
        return seconds;
    };
    const trial by_push = [&] {
        const double seconds = flood(list.view(), list_capacity);
        bench_usage usage;
        require(!list.count(usage, stream()), "no refusal was reported");
        require(usage.needed == list_pushes, "`needed` is wrong");
        return seconds;
    };
    comparison("push 2^24 into a list of 2^20", by_push)
        .against(
            bare_name, [&] { return flood(bare, list_pushes); }, within(1.3))
        .run(results, rounds);
}

} // namespace

void measure_refusals(report &results)
{
    bench::neighbours ragged(rows, row_capacity, nullptr, stream());
    measure_rows(ragged, order::thread_per_row, "a thread a row", results);
    measure_rows(ragged, order::rows_in_turn, "rows in turn", results);
    measure_rows(ragged, order::row_by_row, "row by row", results);
    measure_rows(ragged, order::shuffled, "shuffled", results);
    measure_list(results);
}
