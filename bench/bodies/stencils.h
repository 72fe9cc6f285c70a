/* The bodies of the kernels that the groups `stencils` and `host_stencils` measure. */
#pragma once

#include <bench.h>

BENCH_FUNCTION void smooth_plane(
    ptrdiff_t x, ptrdiff_t y, bench_plane_cview in, bench_plane_view out)
{
    const float around = bench_plane_cview_load(in, x - 1, y) +
        bench_plane_cview_load(in, x + 1, y) + bench_plane_cview_load(in, x, y - 1) +
        bench_plane_cview_load(in, x, y + 1);
    bench_plane_view_store(out, x, y, 0.25F * bench_plane_cview_load(in, x, y) + 0.125F * around);
}

BENCH_FUNCTION void smooth_volume(
    ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, bench_volume_cview in, bench_volume_view out)
{
    const float around = bench_volume_cview_load(in, x - 1, y, z) +
        bench_volume_cview_load(in, x + 1, y, z) + bench_volume_cview_load(in, x, y - 1, z) +
        bench_volume_cview_load(in, x, y + 1, z) + bench_volume_cview_load(in, x, y, z - 1) +
        bench_volume_cview_load(in, x, y, z + 1);
    bench_volume_view_store(
        out, x, y, z, 0.25F * bench_volume_cview_load(in, x, y, z) + 0.125F * around);
}
