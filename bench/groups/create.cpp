// Create and destroy 1 MiB.
#include "contenders/contender.h"
#include "groups/groups.h"
#include "harness/comparison.h"
#include "harness/library.h"
#include "harness/pattern.h"

namespace {

constexpr size_t n = MiB / sizeof(uint32_t);

trial cycles_of(contender &library, int cycles)
{
    return [&library, cycles] {
        int created = 0;
        const std::function<void(uint32_t *)> count = [&](uint32_t *data) { created += !!data; };
        const double seconds = wall_seconds([&] {
            for (int i = 0; i < cycles; i++) library.create_and_destroy(n, count);
        });
        require(created == cycles, "a new vector had no storage");
        library.create_and_destroy(n, [&](uint32_t *data) {
            const pattern words = new_pattern();
            write_on_device(data, n, words);
            check_on_device(data, n, words, "a new vector of " + library.name());
        });
        return seconds / cycles;
    };
}

} // namespace

void measure_create(report &results)
{
    const auto cuvette = new_cuvette();
    const auto thrust = new_thrust();
    const auto raw = new_raw_pool();
    const auto rmm_async = new_rmm(rmm_resource::async);
    const auto rmm_pool = new_rmm(rmm_resource::pool);
    constexpr int many = 2000;
    constexpr int few = 50;

    // cudaMalloc serves small requests from blocks of 2 MiB, and is quick while one is part full.
    const trial thrust_with_neighbour = [&] {
        const buffer<uint32_t> neighbour = device_buffer(1);
        return cycles_of(*thrust, few)();
    };

    comparison create("create and destroy 1 MiB", cycles_of(*cuvette, many));
    create.against("Thrust", cycles_of(*thrust, few), 80);
    create.against("Thrust, beside a small block", thrust_with_neighbour);
    if (rmm_async) create.against(rmm_async->name(), cycles_of(*rmm_async, many), 1);
    if (rmm_pool) create.against(rmm_pool->name(), cycles_of(*rmm_pool, many));
    // RMM's async resource has been measured at 1.25 times the raw calls.
    create.against(raw->name(), cycles_of(*raw, many), rmm_async ? no_target : within(1.25));
    create.run(results, 21);

    // With any limit on its cache, Cuvette holds no block back, and every call goes to the pool.
    bench_tuning tuning = bench_get_tuning();
    tuning.cache_bytes = 1024 * MiB;
    require(bench_set_tuning(&tuning) == BENCH_OK, bench_error_message());
    comparison pooled("the same, with no block held back", cycles_of(*cuvette, many));
    if (rmm_async) pooled.against(rmm_async->name(), cycles_of(*rmm_async, many));
    pooled.against(raw->name(), cycles_of(*raw, many));
    pooled.run(results, 21);
}
