/* The bodies of the kernels that the groups `kernels` and `host_kernels` measure. */
#pragma once

#include <bench.h>

BENCH_FUNCTION void add_scaled(size_t i, bench_floats_view x, float a, bench_floats_cview y)
{
    *bench_floats_view_at(x, i) += a * bench_floats_cview_load(y, i);
}

BENCH_FUNCTION void sum_squares(size_t i, bench_floats_cview y, double *sum)
{
    const float value = bench_floats_cview_load(y, i);
    *sum += value * value;
}
