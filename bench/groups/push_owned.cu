// Each thread appends to a row of its own: all of its values, or those that pass a test.
#include "groups/groups.h"
#include "harness/batch.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr unsigned threads = 256;
constexpr unsigned values_per_row = 16;

struct workload {
    pattern words;
    size_t rows;
    unsigned per_row;
    // A value is kept if it has none of these bits.
    uint32_t unwanted;

    template <class Keep>
    __device__ void offer(size_t row, Keep keep) const
    {
        for (unsigned j = 0; j < per_row; j++) {
            const uint32_t value = words[j * rows + row];
            if ((value & unwanted) == 0) keep(value);
        }
    }
};

__device__ size_t this_row()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

__global__ void by_owner(workload work, bench_neighbours_view view)
{
    const size_t row = this_row();
    if (row < view.rows()) work.offer(row, [&](uint32_t value) { view.push_owned(row, value); });
}

__global__ void by_atomics(workload work, bench_neighbours_view view)
{
    const size_t row = this_row();
    if (row < view.rows()) work.offer(row, [&](uint32_t value) { view.push(row, value); });
}

// It checks no capacity, and keeps the count in a register until the end.
__global__ void by_pointers(
    workload work, uint32_t *__restrict__ elements, size_t *__restrict__ counts, size_t pitch)
{
    const size_t row = this_row();
    if (row >= work.rows) return;
    size_t count = counts[row];
    work.offer(row, [&](uint32_t value) { elements[count++ * pitch + row] = value; });
    counts[row] = count;
}

// The same, but the count in memory is right after every value, as it is after a push.
__global__ void by_pointers_counting(
    workload work, uint32_t *elements, size_t *counts, size_t pitch)
{
    const size_t row = this_row();
    if (row >= work.rows) return;
    size_t count = counts[row];
    work.offer(row, [&](uint32_t value) {
        elements[count * pitch + row] = value;
        counts[row] = ++count;
    });
}

__global__ void compare_rows(
    workload work, unsigned launches, bench_neighbours_cview view, unsigned long long *wrong)
{
    const size_t row = this_row();
    const size_t size = view.size(row);
    size_t j = 0;
    bool same = true;
    for (unsigned launch = 0; launch < launches; launch++)
        work.offer(row, [&](uint32_t value) {
            same = same && j < size && view.load(row, j) == value;
            j++;
        });
    if (!same || j != size) atomicAdd(wrong, 1);
}

void measure_size(unsigned log_n, bool keeps_all, report &results)
{
    const size_t n = size_t(1) << log_n;
    const workload work = {new_pattern(), n / values_per_row, values_per_row, keeps_all ? 0U : 1U};
    const unsigned blocks = blocks_for(work.rows, threads);
    const unsigned launches = batch::launches_for(n);
    bench::neighbours rows(work.rows, size_t(launches) * values_per_row, nullptr, stream());

    const batch owned(
        launches, [&] { by_owner<<<blocks, threads, 0, stream()>>>(work, rows.view()); });
    const batch atomic(
        launches, [&] { by_atomics<<<blocks, threads, 0, stream()>>>(work, rows.view()); });
    const batch raw(launches, [&] {
        by_pointers<<<blocks, threads, 0, stream()>>>(
            work, rows.data(), rows.counts(), rows.pitch());
    });
    const batch counting(launches, [&] {
        by_pointers_counting<<<blocks, threads, 0, stream()>>>(
            work, rows.data(), rows.counts(), rows.pitch());
    });
    const auto checked = [&](const char *what, const batch *pushes) -> trial {
        return [&, what, pushes] {
            rows.clear(stream());
            poison(rows.data(), rows.pitch() * rows.row_capacity() * sizeof(uint32_t));
            const double seconds = pushes->seconds_each();
            compare_rows<<<blocks, threads, 0, stream()>>>(
                work, launches, rows.cview(), mismatches());
            check_no_mismatches(what);
            return seconds;
        };
    };
    comparison(
        std::string("push_owned ") + (keeps_all ? "all" : "half") + " of 2^" +
            std::to_string(log_n) + " words",
        checked("rows by push_owned", &owned))
        .against("raw stores", checked("rows by raw stores", &raw), 0.9)
        .against("raw stores, of each count too", checked("rows by counting stores", &counting))
        .against("push", checked("rows by push", &atomic))
        .run(results, 11);
}

} // namespace

void measure_push_owned(report &results)
{
    for (bool keeps_all : {true, false})
        for (unsigned log_n : {14U, 20U, 28U}) measure_size(log_n, keeps_all, results);
}
