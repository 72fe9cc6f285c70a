// How much memory a growing vector holds, and how large one can get. Nothing here is timed.
#include "groups/chunk.h"
#include "groups/groups.h"
#include "harness/library.h"

namespace {

double held_by_library()
{
    bench_memory_totals totals;
    check(bench_memory_stats(0, &totals));
    return double(totals.in_use + totals.cached);
}

void measure_held(const chunk &source, report &results)
{
    const auto cuvette = new_cuvette();
    const size_t appends = appends_of(source);
    // A first use loads kernels, which cudaMemGetInfo would count against the vector.
    source.append_to(*cuvette->new_vector(), 2);
    cuvette->trim();
    const size_t free_before = card_memory().free;

    const auto vector = cuvette->new_vector();
    double worst_held = 0;
    double size_then = 1;
    for (size_t done = 1; done <= appends; done++) {
        source.append_to(*vector, 1);
        const double held = held_by_library();
        const double size = double(done * source.bytes);
        require(held >= size, "bench_memory_stats reports less than the vector's size");
        if (held / size > worst_held / size_then) {
            worst_held = held;
            size_then = size;
        }
    }
    CHECK_CUDA(cudaDeviceSynchronize());
    const double taken = double(free_before) - double(card_memory().free);
    const double size = double(appends * source.bytes);
    source.check_appended(*vector, appends, "the grown vector");
    require(taken >= size, "cudaMemGetInfo reports less than the vector's size");

    const auto add = [&](const char *work, double held, const char *peer, double against) {
        results.add({work, held, peer, against, within(1.2), measure::bytes_held});
    };
    add("memory held while growing, at its worst", worst_held, "the size then", size_then);
    add("memory held at the end, by cudaMemGetInfo", taken, "the size", size);
    results.add(
        {"memory held at the end, by cudaMemGetInfo", taken, "by bench_memory_stats",
         held_by_library(), no_target, measure::bytes_held});
}

// Creates a vector of `from` chunks, and appends until it has `to` or memory runs out.
double bytes_reached(const chunk &source, size_t from, size_t to)
{
    check(bench_trim());
    bench::words vector(from * source.n, nullptr, stream());
    write_on_device(vector.data(), vector.size(), source.contents());
    for (size_t chunks = from; chunks < to; chunks++) {
        const bench_status status =
            bench_words_append(vector.handle(), source.data(), source.n, stream());
        if (status == BENCH_ERROR_MEMORY) break;
        check(status);
    }
    check_on_device(vector.data(), vector.size(), source.contents(), "the very large vector");
    return double(vector.size() * sizeof(uint32_t));
}

void measure_largest(const chunk &source, report &results)
{
    const size_t card = card_memory().total / source.bytes;
    const size_t from = card * 60 / 100;
    const size_t to = card * 75 / 100;
    const char *work = "size reached, growing from 60% of the card";
    const double reached = bytes_reached(source, from, to);
    results.add(
        {work, reached, "the goal, 75% of the card", double(to * source.bytes), 1,
         measure::bytes_reached});

    const in_place_growth_off off;
    results.add(
        {work, reached, off.name, bytes_reached(source, from, to), no_target,
         measure::bytes_reached});
}

} // namespace

void measure_capacity(report &results)
{
    const chunk source(16 * MiB);
    measure_held(source, results);
    measure_largest(source, results);
}
