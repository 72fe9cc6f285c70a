// Move a ragged of many short rows to and from compressed sparse rows in device memory.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t rows = size_t(1) << 24;
constexpr size_t row_capacity = 4;
constexpr unsigned threads = 256;
constexpr unsigned blocks = rows / threads;
constexpr double limit_seconds = 3e-3;

// The rows hold 0, 1, 2, 3 and 4 elements in turn.
__host__ __device__ constexpr size_t offset_of(size_t row)
{
    return row / 5 * 10 + row % 5 * (row % 5 - 1) / 2;
}

constexpr size_t total = offset_of(rows);

__device__ size_t this_row()
{
    return size_t(blockIdx.x) * threads + threadIdx.x;
}

__global__ void push_rows(bench_neighbours_view view, pattern words)
{
    const size_t row = this_row();
    for (size_t i = offset_of(row); i < offset_of(row + 1); i++) view.push(row, words[i]);
}

__global__ void compare_rows(bench_neighbours_cview view, pattern words, unsigned long long *wrong)
{
    const size_t row = this_row();
    bool same = view.size(row) == row % 5;
    for (size_t j = 0; same && j < row % 5; j++)
        same = view.load(row, j) == words[offset_of(row) + j];
    if (!same) atomicAdd(wrong, 1);
}

__global__ void compare_offsets(const size_t *offsets, unsigned long long *wrong)
{
    const size_t row = this_row();
    if (offsets[row] != offset_of(row) || offsets[row + 1] != offset_of(row + 1))
        atomicAdd(wrong, 1);
}

} // namespace

void measure_csr(report &results)
{
    const pattern words = new_pattern();
    const buffer<size_t> offsets = device_buffer<size_t>(rows + 1);
    const buffer<uint32_t> values = device_buffer(total);
    bench::neighbours ragged(rows, row_capacity, nullptr, stream());
    push_rows<<<blocks, threads, 0, stream()>>>(ragged.view(), words);

    const trial download = [&] {
        poison(offsets.get(), (rows + 1) * sizeof(size_t));
        poison(values.get(), total * sizeof(uint32_t));
        const double seconds = wall_seconds(
            [&] { ragged.download_csr(offsets.get(), values.get(), total, stream()); });
        compare_offsets<<<blocks, threads, 0, stream()>>>(offsets.get(), mismatches());
        check_no_mismatches("the offsets");
        check_on_device(values.get(), total, words, "the values");
        return seconds;
    };
    const trial upload = [&] {
        ragged.clear(stream());
        poison(ragged.data(), row_capacity * ragged.pitch() * sizeof(uint32_t));
        const double seconds =
            wall_seconds([&] { ragged.upload_csr(offsets.get(), values.get(), stream()); });
        compare_rows<<<blocks, threads, 0, stream()>>>(ragged.cview(), words, mismatches());
        check_no_mismatches("the uploaded rows");
        return seconds;
    };
    const trial limit = [] { return limit_seconds; };
    comparison("download_csr of 2^24 rows, on the device", download)
        .against("a fixed limit", limit, 1)
        .run(results, 9);
    comparison("upload_csr of 2^24 rows, on the device", upload)
        .against("a fixed limit", limit, 1)
        .run(results, 9);
}
