// Grow one vector by appends: cold, with every cache given back first, and warm.
#include "groups/chunk.h"
#include "groups/groups.h"
#include "harness/comparison.h"

namespace {

enum class reserving { never, before_the_clock, on_the_clock };

struct growth_race {
    bool cold;
    chunk source{16 * MiB};
    size_t appends = appends_of(source);

    double grow(contender &library, reserving reserve)
    {
        source.renew();
        std::unique_ptr<growing_vector> vector = library.new_vector();
        if (reserve == reserving::before_the_clock) vector->reserve(appends * source.n);
        const double seconds = wall_seconds([&] {
            if (reserve == reserving::on_the_clock) vector->reserve(appends * source.n);
            source.append_to(*vector, appends);
        });
        source.check_appended(*vector, appends, "a vector grown by " + library.name());
        vector.reset();
        if (cold) library.trim();
        return seconds;
    }

    trial by(contender &library, reserving reserve = reserving::never)
    {
        return [this, &library, reserve] { return grow(library, reserve); };
    }
    double target(double when_cold) const { return cold ? when_cold : no_target; }
};

void measure_growth_when(bool cold, report &results)
{
    growth_race race{cold};
    const auto cuvette = new_cuvette();
    const auto thrust = new_thrust();
    const auto raw = new_raw_pool();
    const auto rmm_async = new_rmm(rmm_resource::async);
    const auto rmm_plain = new_rmm(rmm_resource::plain);

    comparison growth(
        "grow to " + size_text(race.appends * race.source.bytes) + " by " +
            size_text(race.source.bytes) + (cold ? " appends, cold" : " appends, warm"),
        race.by(*cuvette));
    growth.against(
        "reserved ahead", race.by(*cuvette, reserving::before_the_clock), race.target(within(1.2)));
    if (cold) growth.against("reserved on the clock", race.by(*cuvette, reserving::on_the_clock));
    growth.against("Thrust", race.by(*thrust), race.target(2.4));
    if (rmm_async) growth.against("RMM async, doubling", race.by(*rmm_async), race.target(1.5));
    if (rmm_plain && cold) growth.against("RMM cudaMalloc, doubling", race.by(*rmm_plain), 1.5);
    growth.against("raw pool, doubling", race.by(*raw), rmm_async ? no_target : race.target(1.5));
    growth.run(results, cold ? 5 : 7);
}

} // namespace

void measure_growth(report &results)
{
    measure_growth_when(true, results);
    measure_growth_when(false, results);
}
