// Insert and find 2^26 keys, against the rates at which the card updates and reads at random.
#include "groups/groups.h"
#include "groups/table_workloads.cuh"
#include "harness/comparison.h"

#include <tab.hpp>

namespace {

constexpr uint32_t many = 1U << 26;
constexpr int rounds = 3;

struct targets {
    double bulk = no_target, kernel = no_target, hits = no_target, misses = no_target;
};

template <class Map>
void measure_table(
    report &results, const std::string &name, workload<Map> &work, const hardware &card,
    targets aim = {})
{
    const auto insert = [&](const char *what, caller from, double target) {
        comparison(what + name, work.insert(from))
            .against("random CAS", card.swaps, target)
            .run(results, rounds);
    };
    const auto find = [&](const char *what, caller from, bool hits, double target) {
        comparison(what + name, work.find(from, hits))
            .against("random reads", card.reads, target)
            .run(results, rounds);
    };
    insert("map insert, ", caller::host, aim.bulk);
    insert("map insert in a kernel, ", caller::kernel, aim.kernel);
    find("map hits, ", caller::host, true, aim.hits);
    find("map misses, ", caller::host, false, aim.misses);
    if (aim.hits == no_target) return;
    find("map hits in a kernel, ", caller::kernel, true, aim.hits);
    find("map misses in a kernel, ", caller::kernel, false, aim.misses);
    find("map hits in a mutable view, ", caller::writing_kernel, true, no_target);
    find("map misses in a mutable view, ", caller::writing_kernel, false, no_target);
}

void measure_half_full(report &results, const hardware &card)
{
    workload<tab::pairs> work(many);
    measure_table(results, "half full", work, card, {1.3, 0.83, 0.9, 0.85});

    using named = std::pair<const char *, spread>;
    for (const auto &[name, keys] :
         {named{"sequential keys", spread::sequential}, named{"strided keys", spread::strided}}) {
        work.use(keys);
        measure_table(results, name, work, card);
    }
    for (const auto &[name, keys] :
         {named{"one key", spread::all_equal}, named{"2^16 distinct keys", spread::few_distinct},
          named{"Zipf keys", spread::zipf}, named{"keys in runs of 16", spread::runs}}) {
        work.use(keys);
        comparison(std::string("map insert, ") + name, work.insert(caller::host))
            .against("insert in a kernel", work.insert(caller::kernel), within(1.05))
            .run(results, rounds);
    }
}

// Only kernels change the table, so nothing rehashes it on the way.
template <class Map>
void measure_churned(report &results, const std::string &name)
{
    workload<Map> fresh(many), worn(many), rehashed(many);
    for (workload<Map> *work : {&fresh, &worn, &rehashed}) work->insert(caller::kernel)();
    for (uint32_t step = 0; step < 2 * churn_steps; step++)
        for (workload<Map> *work : {&worn, &rehashed}) work->churn()();
    rehashed.rehash();

    const auto compare = [&](const char *what, auto trial_of) {
        comparison(what + name + ", after churn", trial_of(worn))
            .against("a fresh table", trial_of(fresh))
            .against("the same, rehashed", trial_of(rehashed))
            .run(results, rounds);
    };
    compare("map hits, ", [](workload<Map> &work) { return work.find(caller::host, true); });
    compare("map misses, ", [](workload<Map> &work) { return work.find(caller::host, false); });
    compare("map erase and insert, ", [](workload<Map> &work) { return work.churn(); });
}

void measure_dense(report &results, const hardware &card)
{
    workload<tab::dense> work(many);
    measure_table(results, "80% full", work, card);

    auto peers = peers_for<uint32_t>(many, 0.8, stream_seconds);
    if (peers.empty()) return;
    const auto compare = [&](const char *what, const trial &cuvette, auto trial_of) {
        results.add(against_the_best(what, cuvette, peers, trial_of, rounds));
    };
    compare("map insert, 80% full", work.insert(caller::host), [](auto &peer) {
        return peer.insert(caller::host);
    });
    compare("map hits, 80% full", work.find(caller::host, true), [](auto &peer) {
        return peer.find(true);
    });
    compare("map misses, 80% full", work.find(caller::host, false), [](auto &peer) {
        return peer.find(false);
    });
}

template <class Map>
void measure_other(report &results, const char *name, const hardware &card, uint32_t n = many)
{
    workload<Map> work(n);
    measure_table(results, name, work, card);
}

} // namespace

void measure_tables(report &results)
{
    const hardware card(many);
    measure_half_full(results, card);
    measure_dense(results, card);
    measure_other<tab::wide>(results, "64-bit pairs", card);
    measure_other<tab::voxels>(results, "12-byte keys", card);

    constexpr uint32_t cached = 1U << 20;
    measure_other<tab::pairs>(results, "2^20 keys in L2", hardware(cached), cached);
}

void measure_erasing(report &results)
{
    measure_churned<tab::pairs>(results, "half full");
    measure_churned<tab::dense>(results, "80% full");
}
