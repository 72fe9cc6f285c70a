// The library generated from specs/bench.yaml.
#pragma once

#include <bench.hpp>

#include <stdexcept>

inline void check(bench_status status)
{
    if (status != BENCH_OK) throw std::runtime_error(bench_error_message());
}

// While it lives, one member of the library's tuning has another value.
class tuned {
public:
    tuned(size_t bench_tuning::*member, size_t value)
    {
        bench_tuning tuning = before;
        tuning.*member = value;
        check(bench_set_tuning(&tuning));
    }
    tuned(const tuned &) = delete;
    ~tuned() { bench_set_tuning(&before); }

private:
    const bench_tuning before = bench_get_tuning();
};

// While it lives, vectors grow by copying.
struct in_place_growth_off : tuned {
    static constexpr const char *name = "in-place growth off";

    in_place_growth_off() : tuned(&bench_tuning::grow_in_place_bytes, SIZE_MAX) {}
};
