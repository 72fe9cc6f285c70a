// Select and gather so few elements that launches and waits are most of the time.
#include "contenders/algorithms.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/pattern.h"

#include <alg.hpp>

namespace {

constexpr int n = 10000;
constexpr int rounds = 501;

using words = std::vector<uint32_t>;

template <class T>
buffer<T> uploaded(const std::vector<T> &host)
{
    buffer<T> device = device_buffer<T>(host.size());
    copy_and_wait(device.get(), host.data(), host.size() * sizeof(T));
    return device;
}

void check_words(const uint32_t *device, size_t size, const words &expected)
{
    require(size == expected.size(), "the size is wrong");
    words found(size);
    copy_and_wait(found.data(), device, size * sizeof(uint32_t));
    require(found == expected, "an element is wrong");
}

// The peers write to another array, and their count comes back through pinned memory.
struct peer_output {
    const buffer<uint32_t> elements = device_buffer(n);
    const buffer<size_t> count = device_buffer<size_t>(1);
    const buffer<uint32_t> pinned = host_buffer(host_memory::pinned, 2);

    trial timed(std::function<void()> queue, const words &expected) const
    {
        return [=, this, &expected] {
            poison(elements.get(), n * sizeof(uint32_t));
            poison(count.get(), sizeof(size_t));
            const double seconds = wall_seconds([&] {
                queue();
                copy_and_wait(pinned.get(), count.get(), sizeof(size_t));
            });
            check_words(elements.get(), pinned[0], expected);
            return seconds;
        };
    }
};

void measure_select(report &results, const words &all, const alg::counts &source)
{
    std::vector<unsigned char> host_flags(n);
    words expected;
    for (int i = 0; i < n; i++) {
        host_flags[i] = all[i] % 2;
        if (host_flags[i]) expected.push_back(all[i]);
    }
    const buffer<unsigned char> bytes = uploaded(host_flags);
    const bool *flags = reinterpret_cast<const bool *>(bytes.get());
    alg::counts counts;
    const trial by_cuvette = [&] {
        counts.copy_from(source, stream());
        const double seconds = wall_seconds([&] { counts.select(flags, stream()); });
        check_words(counts.data(), counts.size(), expected);
        return seconds;
    };

    const peer_output out;
    cub_workspace workspace;
    const auto by_cub = [&] {
        cub_select(workspace, source.data(), flags, n, out.elements.get(), out.count.get());
    };
    by_cub();
    const buffer<char> memory = device_buffer<char>(workspace.bytes);
    workspace.data = memory.get();
    comparison("select half of 10^4 uint32_t", by_cuvette)
        .against("CUB, size read back", out.timed(by_cub, expected), within(1.2))
        .run(results, rounds);
}

void measure_gather(report &results, const words &all, const alg::counts &source)
{
    std::vector<size_t> host_indices(n);
    words expected;
    for (int i = 0; i < n; i++) {
        host_indices[i] = all[i] % n;
        expected.push_back(all[host_indices[i]]);
    }
    const buffer<size_t> indices = uploaded(host_indices);
    alg::counts picked(size_t(n), nullptr, stream());
    const trial by_cuvette = [&] {
        poison(picked.data(), n * sizeof(uint32_t));
        const double seconds =
            wall_seconds([&] { picked.gather(source, indices.get(), n, stream()); });
        check_words(picked.data(), picked.size(), expected);
        return seconds;
    };

    const peer_output out;
    const auto by_kernel = [&] {
        plain_gather(source.data(), indices.get(), n, out.elements.get(), out.count.get());
    };
    comparison("gather 10^4 uint32_t", by_cuvette)
        .against("an unchecked kernel, size read back", out.timed(by_kernel, expected), within(1.2))
        .run(results, rounds);
}

} // namespace

void measure_few(report &results)
{
    words all(n);
    write_on_host(all.data(), n, new_pattern());
    alg::counts source;
    source.assign(all, stream());
    measure_select(results, all, source);
    measure_gather(results, all, source);
}
