// Bring a mirror's device side up to date after 1% of it changed on the host.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t n = GiB / sizeof(uint32_t);

// One range in each equal share of the mirror, at an arbitrary place in it.
struct changes {
    size_t count;
    size_t share = n / count;
    size_t length = share / 100;

    size_t first(size_t i) const
    {
        return i * share + scramble(uint32_t(i + 1)) % (share - length);
    }
};

// The clock runs during the library's calls, and stops while the program writes its changes.
double change_and_read(bench::mirrored &mirror, const changes &ranges, pattern unchanged)
{
    std::vector<uint32_t *> opened(ranges.count);
    const double opening = host_seconds([&] {
        for (size_t i = 0; i < ranges.count; i++)
            opened[i] =
                mirror.modify_range(BENCH_HOST, ranges.first(i), ranges.length, stream()).data();
    });
    const pattern changed = new_pattern();
    for (size_t i = 0; i < ranges.count; i++)
        write_on_host(opened[i], ranges.length, changed.from(ranges.first(i)));

    const uint32_t *device = nullptr;
    const double reading =
        wall_seconds([&] { device = mirror.read(BENCH_DEVICE, stream()).data(); });

    size_t checked = 0;
    const auto check_up_to = [&](size_t end, pattern words, const char *what) {
        check_on_device(device + checked, end - checked, words.from(checked), what);
        checked = end;
    };
    for (size_t i = 0; i < ranges.count; i++) {
        check_up_to(ranges.first(i), unchanged, "an unchanged range");
        check_up_to(ranges.first(i) + ranges.length, changed, "a changed range");
    }
    check_up_to(n, unchanged, "the unchanged tail");
    return opening + reading;
}

} // namespace

void measure_mirror(report &results)
{
    const pattern words = new_pattern();
    const buffer<uint32_t> pinned = host_buffer(host_memory::pinned, n);
    const buffer<uint32_t> device = device_buffer(n);
    write_on_host(pinned.get(), n, words);
    const trial upload_all = [&] {
        poison(device.get(), GiB);
        const double seconds = wall_seconds([&] { queue_copy(device.get(), pinned.get(), GiB); });
        check_on_device(device.get(), n, words, "the full upload");
        return seconds;
    };

    bench::mirrored mirror(n, nullptr, stream());
    const auto measure_with = [&](changes ranges, const std::string &where, double target) {
        write_on_host(mirror.overwrite(BENCH_HOST, stream()).data(), n, words);
        check_on_device(mirror.read(BENCH_DEVICE, stream()).data(), n, words, "the whole mirror");
        comparison(
            "mirror of 1 GiB, 1% changed in " + where,
            [&] { return change_and_read(mirror, ranges, words); })
            .against("full upload, pinned", upload_all, target)
            .run(results, 7);
    };
    measure_with({1}, "one range", 50);
    measure_with({100}, "100 ranges", 20);
}
