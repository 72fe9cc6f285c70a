// The library generated from specs/bench.yaml.
#pragma once

#include <bench.hpp>

#include <stdexcept>

inline void check(bench_status status)
{
    if (status != BENCH_OK) throw std::runtime_error(bench_error_message());
}

// While it lives, vectors grow by copying.
class in_place_growth_off {
public:
    static constexpr const char *name = "in-place growth off";

    in_place_growth_off()
    {
        bench_tuning tuning = before;
        tuning.grow_in_place_bytes = SIZE_MAX;
        check(bench_set_tuning(&tuning));
    }
    in_place_growth_off(const in_place_growth_off &) = delete;
    ~in_place_growth_off() { bench_set_tuning(&before); }

private:
    const bench_tuning before = bench_get_tuning();
};
