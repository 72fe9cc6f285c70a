// Copy a ragged whose rows are at most a quarter full, and read it through a view.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t rows = size_t(1) << 22;
constexpr size_t row_capacity = 64;
constexpr unsigned threads = 256;
constexpr unsigned blocks = rows / threads;

__device__ size_t this_row()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

__device__ size_t length_of(size_t row)
{
    return scramble(uint32_t(row)) % (row_capacity / 4 + 1);
}

__global__ void push_rows(bench_neighbours_view view, pattern words)
{
    const size_t row = this_row();
    for (size_t j = 0; j < length_of(row); j++) view.push(row, words[j * rows + row]);
}

__global__ void compare_rows(bench_neighbours_cview view, pattern words, unsigned long long *wrong)
{
    const size_t row = this_row();
    bool same = view.size(row) == length_of(row);
    for (size_t j = 0; same && j < length_of(row); j++)
        same = view.load(row, j) == words[j * rows + row];
    if (!same) atomicAdd(wrong, 1);
}

__global__ void sum_by_view(bench_neighbours_cview view, uint32_t *sums)
{
    const size_t row = this_row();
    if (row >= view.rows()) return;
    uint32_t sum = 0;
    for (size_t j = 0; j < view.size(row); j++) sum += view.load(row, j);
    sums[row] = sum;
}

__global__ void sum_by_pointers(
    const uint32_t *__restrict__ elements, const size_t *__restrict__ counts, size_t n,
    size_t pitch, uint32_t *__restrict__ sums)
{
    const size_t row = this_row();
    if (row >= n) return;
    uint32_t sum = 0;
    for (size_t j = 0; j < counts[row]; j++) sum += elements[j * pitch + row];
    sums[row] = sum;
}

__global__ void compare_sums(const uint32_t *sums, pattern words, unsigned long long *wrong)
{
    const size_t row = this_row();
    uint32_t sum = 0;
    for (size_t j = 0; j < length_of(row); j++) sum += words[j * rows + row];
    if (sums[row] != sum) atomicAdd(wrong, 1);
}

void measure_copy(const bench::neighbours &source, pattern words, report &results)
{
    bench::neighbours copy(rows, row_capacity, nullptr, stream());
    const size_t block_bytes = source.pitch() * row_capacity * sizeof(uint32_t);
    const auto checked = [&](const char *what, std::function<void()> work) -> trial {
        return [&, what, work] {
            copy.clear(stream());
            poison(copy.data(), block_bytes);
            const double seconds = stream_seconds(work);
            compare_rows<<<blocks, threads, 0, stream()>>>(copy.cview(), words, mismatches());
            check_no_mismatches(what);
            return seconds;
        };
    };
    const auto copy_block = [&] {
        queue_copy(copy.data(), source.data(), block_bytes);
        queue_copy(copy.counts(), source.counts(), rows * sizeof(size_t));
    };
    comparison(
        "copy a ragged, rows at most a quarter full",
        checked("the copied ragged", [&] { copy.copy_from(source, stream()); }))
        .against("its whole pitched block", checked("the copied block", copy_block), 3)
        .run(results, 15);
}

void measure_view(const bench::neighbours &source, pattern words, report &results)
{
    const buffer<uint32_t> sums = device_buffer(rows);
    const auto checked = [&](const char *what, std::function<void()> launch) -> trial {
        return [&, what, launch] {
            constexpr int launches = 10;
            poison(sums.get(), rows * sizeof(uint32_t));
            const double seconds = stream_seconds([&] {
                for (int i = 0; i < launches; i++) launch();
            });
            compare_sums<<<blocks, threads, 0, stream()>>>(sums.get(), words, mismatches());
            check_no_mismatches(what);
            return seconds / launches;
        };
    };
    const auto by_view = [&] {
        sum_by_view<<<blocks, threads, 0, stream()>>>(source.cview(), sums.get());
    };
    const auto by_pointers = [&] {
        sum_by_pointers<<<blocks, threads, 0, stream()>>>(
            source.data(), source.counts(), rows, source.pitch(), sums.get());
    };
    comparison("sum a ragged's rows through a view", checked("sums by view", by_view))
        .against("raw pointers", checked("sums by pointers", by_pointers), 0.98)
        .run(results, 15);
}

} // namespace

void measure_ragged(report &results)
{
    const pattern words = new_pattern();
    bench::neighbours source(rows, row_capacity, nullptr, stream());
    push_rows<<<blocks, threads, 0, stream()>>>(source.view(), words);
    bench_usage usage;
    require(source.count(usage, stream()), "pushes were refused");
    measure_copy(source, words, results);
    measure_view(source, words, results);
}
