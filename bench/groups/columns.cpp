// Grow a vector of 40 columns. In place, each column takes whole pages and calls of its own.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t step = MiB / sizeof(bench_reading);

struct cost {
    double seconds, bytes;
};

cost grow_to(size_t bytes)
{
    check(bench_trim());
    const card_memory before;
    bench::readings readings(step, nullptr, stream());
    const auto last_column = [&] { return reinterpret_cast<uint32_t *>(readings.data_f39()); };
    const pattern words = new_pattern();
    write_on_device(last_column(), step, words);
    const double seconds = wall_seconds([&] {
        for (size_t steps = 2; steps <= bytes / MiB; steps++)
            readings.resize(steps * step, stream());
    });
    write_on_device(last_column() + step, readings.size() - step, words.from(step));
    check_on_device(last_column(), readings.size(), words, "the last column");
    check(bench_trim());
    return {seconds, double(before.free) - double(card_memory().free)};
}

cost copy_to(size_t bytes)
{
    const in_place_growth_off off;
    return grow_to(bytes);
}

} // namespace

void measure_columns(report &results)
{
    for (size_t bytes : {17 * MiB, 100 * MiB, GiB}) {
        const std::string size = size_text(bytes);
        comparison("grow 40 columns to " + size, [&] { return grow_to(bytes).seconds; })
            .against(
                in_place_growth_off::name, [&] { return copy_to(bytes).seconds; }, no_slower)
            .run(results, 9);
        results.add(
            {"memory held by 40 columns of " + size + " in all", grow_to(bytes).bytes,
             in_place_growth_off::name, copy_to(bytes).bytes, 1, measure::bytes_held});
    }
}
