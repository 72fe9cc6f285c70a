// What growth in place costs programs with many vectors, or short-lived ones. Caches are kept.
#include "groups/chunk.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"

#include <algorithm>

namespace {

void compare_with_copying(const std::string &work, const trial &run, int rounds, report &results)
{
    const trial copying = [&] {
        const in_place_growth_off off;
        return run();
    };
    check(bench_trim());
    comparison(work, run)
        .against(in_place_growth_off::name, copying, no_slower)
        .run(results, rounds);
}

struct workload {
    size_t vectors, appends, chunk_bytes;
    size_t cycles = 1;
};

// The seconds of one cycle: create the vectors, append to each in turn, and destroy them.
double live_and_die(contender &library, const workload &load, chunk &source)
{
    std::vector<std::unique_ptr<growing_vector>> vectors;
    source.renew();
    const double living = wall_seconds([&] {
        for (size_t cycle = 0; cycle < load.cycles; cycle++) {
            vectors.clear();
            for (size_t i = 0; i < load.vectors; i++) vectors.push_back(library.new_vector());
            for (size_t i = 0; i < load.appends; i++)
                for (const auto &vector : vectors) source.append_to(*vector, 1);
        }
    });
    for (const auto &vector : vectors) source.check_appended(*vector, load.appends, "a vector");
    return (living + wall_seconds([&] { vectors.clear(); })) / double(load.cycles);
}

void measure_lives(contender &library, const workload &load, int rounds, report &results)
{
    chunk source(load.chunk_bytes);
    const std::string whom =
        load.vectors == 1 ? "a vector" : std::to_string(load.vectors) + " vectors";
    compare_with_copying(
        "grow " + whom + " to " + size_text(load.appends * load.chunk_bytes) + ", destroy",
        [&] { return live_and_die(library, load, source); }, rounds, results);
}

void measure_creation(contender &library, size_t bytes, report &results)
{
    constexpr int cycles = 200;
    const size_t n = bytes / sizeof(uint32_t);
    const trial create = [&] {
        const double seconds = wall_seconds([&] {
            for (int i = 0; i < cycles; i++)
                library.create_and_destroy(n, [](uint32_t *data) { require(data, "no storage"); });
        });
        library.create_and_destroy(n, [&](uint32_t *data) {
            const pattern words = new_pattern();
            write_on_device(data, n, words);
            check_on_device(data, n, words, "a new vector");
        });
        return seconds / cycles;
    };
    compare_with_copying("create and destroy " + size_text(bytes), create, 7, results);
}

} // namespace

void measure_churn(report &results)
{
    const auto cuvette = new_cuvette();
    const card_memory card;
    const size_t large_vectors = std::min<size_t>(2000, card.free / 2 / (16 * MiB));
    measure_lives(*cuvette, {2000, 4, 64 * KiB}, 5, results);
    measure_lives(*cuvette, {large_vectors, 2, 8 * MiB}, 3, results);
    measure_lives(*cuvette, {1, 2, 16 * MiB, 100}, 7, results);
    measure_lives(*cuvette, {1, 64, 16 * MiB, 10}, 7, results);
    measure_creation(*cuvette, GiB, results);
    // From a quarter of the card on, even a vector that has never grown is mapped.
    measure_creation(*cuvette, card.total * 3 / 10 / GiB * GiB, results);
}
