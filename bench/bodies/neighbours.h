/* The body of the kernel that the group `cell_list` measures. */
#pragma once

#include <bench.h>

BENCH_FUNCTION void count_near(
    size_t i, bench_near_floats_cview near, const bench_float3 *points, uint32_t *counts)
{
    uint32_t count = 0;
    BENCH_FOR_NEAR (bench_near_floats, near, points[i], hit) count++;
    counts[i] = count;
}
