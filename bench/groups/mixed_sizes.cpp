// How much of the card a program holds while it replaces vectors of very different sizes.
#include "groups/groups.h"
#include "harness/library.h"
#include "harness/pattern.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace {

constexpr size_t vectors = 100;
constexpr size_t steps = 6000;
// Each end of a vector has this many words written. The smallest vector has room for both.
constexpr size_t end_words = 512;

struct footprint {
    double live = 0, worst = 0, trimmed = 0;
};

struct marked_vector {
    bench::words words;
    pattern marks = {};

    void replace(size_t n)
    {
        check(bench_words_destroy(words.handle(), stream()));
        words.resize(1, stream());
        words.resize(n, stream());
        marks = new_pattern();
        for (size_t first : {size_t(0), n - end_words})
            write_on_device(words.data() + first, end_words, marks.from(first));
    }

    void check_marks() const
    {
        for (size_t first : {size_t(0), words.size() - end_words})
            check_on_device(words.data() + first, end_words, marks.from(first), "a vector's end");
    }
};

footprint churn()
{
    // The library and the checks start before the first reading.
    {
        marked_vector first;
        first.replace(2 * end_words);
        first.check_marks();
    }
    check(bench_trim());
    const card_memory before;
    const auto used = [&] { return double(before.free) - double(card_memory().free); };

    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> log_bytes(
        12, std::log2(double(std::min(2 * GiB, before.total / 32))));
    std::vector<marked_vector> all(vectors);
    footprint seen;
    for (size_t step = 0; step < steps; step++) {
        marked_vector &chosen = all[step < vectors ? step : random() % vectors];
        chosen.replace(size_t(std::exp2(log_bytes(random))) / sizeof(uint32_t));
        seen.worst = std::max(seen.worst, used());
    }
    check(bench_trim());
    seen.trimmed = used();
    for (const marked_vector &vector : all) {
        vector.check_marks();
        seen.live += double(vector.words.size() * sizeof(uint32_t));
    }
    return seen;
}

} // namespace

void measure_mixed_sizes(report &results)
{
    const footprint ours = churn();
    const in_place_growth_off off;
    const footprint copying = churn();
    results.add(
        {"memory held by mixed sizes, after trim", ours.trimmed, "what is live", ours.live,
         within(1.25), measure::bytes_held});
    results.add(
        {"memory held by mixed sizes, at its worst", ours.worst, off.name, copying.worst,
         within(1.25), measure::bytes_held});
}
