// Use a mirror of 4 MiB after 4,000 edits of single elements, against moving all of it.
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t bytes = 4 * MiB;
constexpr size_t words = bytes / sizeof(uint32_t);
constexpr size_t edits = 4000;

bench_side other(bench_side side)
{
    return side == BENCH_HOST ? BENCH_DEVICE : BENCH_HOST;
}

// What the elements between the edits are.
enum class rest { up_to_date, newer_on_the_other_side };

// The same words on both sides.
struct source {
    const buffer<uint32_t> host = host_buffer(host_memory::pageable, words);
    const buffer<uint32_t> device = device_buffer(words);

    uint32_t *on(bench_side side) const { return side == BENCH_HOST ? host.get() : device.get(); }
    void write(pattern contents) const
    {
        write_on_host(host.get(), words, contents);
        write_on_device(device.get(), words, contents);
    }
};

template <class Mirror>
class edited_mirror {
public:
    using element = typename Mirror::value_type;
    static constexpr size_t n = bytes / sizeof(element);

    explicit edited_mirror(const std::string &layout) : layout(layout) {}

    void measure(report &results)
    {
        for (rest between : {rest::up_to_date, rest::newer_on_the_other_side}) {
            const auto compare = [&](const char *work, bench_side edited, bench_side far,
                                     const trial &use) {
                const char *kind = between == rest::up_to_date ? ", edits" : ", interleaved";
                const trial after_edits = [&] {
                    edit(edited, between);
                    return use();
                };
                const trial all = [&] {
                    replace(far);
                    return use();
                };
                comparison(layout + " mirror" + kind + ": " + work, after_edits)
                    .against("moving all of it", all, within(3))
                    .run(results, 5);
            };
            compare("read on device", BENCH_HOST, BENCH_HOST, [&] { return read(BENCH_DEVICE); });
            compare("read on host", BENCH_DEVICE, BENCH_DEVICE, [&] { return read(BENCH_HOST); });
            compare("download to host", BENCH_DEVICE, BENCH_DEVICE, [&] {
                return download(BENCH_HOST);
            });
            compare("download to device", BENCH_HOST, BENCH_HOST, [&] {
                return download(BENCH_DEVICE);
            });
            compare("copy", BENCH_HOST, BENCH_HOST, [&] { return copy(); });
        }
    }

private:
    const std::string layout;
    Mirror mirror{n, nullptr, stream()};
    Mirror copied{n, nullptr, stream()};
    const source input, output;
    pattern expected = {};

    static element *elements(uint32_t *data) { return reinterpret_cast<element *>(data); }

    void upload(bench_side side, size_t first, size_t count)
    {
        mirror.upload(first, elements(input.on(side)) + first, count, stream());
    }

    void replace(bench_side side)
    {
        input.write(expected = new_pattern());
        upload(side, 0, n);
    }

    // The edits put right the elements that were spoiled beforehand.
    void edit(bench_side side, rest between)
    {
        const auto index = [](size_t i) { return i * (n / edits) + scramble(uint32_t(i)) % 16; };
        input.write(expected = new_pattern());
        write_on_host(output.host.get(), words, expected);
        for (size_t i = 0; i < edits; i++) elements(output.host.get())[index(i)] = {};
        mirror.upload(0, elements(output.host.get()), n, stream());
        mirror.read(BENCH_DEVICE, stream());
        if (between == rest::newer_on_the_other_side) mirror.modify(other(side), stream());
        for (size_t i = 0; i < edits; i++) upload(side, index(i), 1);
    }

    void check_side(Mirror &checked, bench_side side)
    {
        checked.modify(side, stream());
        checked.download(0, elements(output.host.get()), n, stream());
        check_on_host(output.host.get(), words, expected, "the mirror");
    }

    double read(bench_side side)
    {
        const double seconds = wall_seconds([&] { mirror.read(side, stream()); });
        check_side(mirror, side);
        return seconds;
    }

    double download(bench_side side)
    {
        output.write(new_pattern());
        const double seconds =
            wall_seconds([&] { mirror.download(0, elements(output.on(side)), n, stream()); });
        const auto check_words = side == BENCH_HOST ? check_on_host : check_on_device;
        check_words(output.on(side), words, expected, "the download");
        return seconds;
    }

    double copy()
    {
        const double seconds = wall_seconds([&] { copied.copy_from(mirror, stream()); });
        check_side(copied, BENCH_DEVICE);
        return seconds;
    }
};

} // namespace

void measure_scattered(report &results)
{
    edited_mirror<bench::mirrored>("aos").measure(results);
    edited_mirror<bench::mirrored_particles>("soa").measure(results);
}
