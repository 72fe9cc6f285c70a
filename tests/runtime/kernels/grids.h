/* The bodies of specs/kernels.yaml that run over grids. Their tests are in tests/grids. */
#ifndef GRIDS_H
#define GRIDS_H

#include <ker.h>

/* What a visit adds to a cell. It is never 0, and differs from that of its neighbours. */
KER_FUNCTION uint32_t mark_of(ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, ptrdiff_t w)
{
    return 2 * (uint32_t)(x + 1009 * y + 1000003 * z + 7919 * w) + 1;
}

KER_FUNCTION void over_line(ptrdiff_t x, ker_line_view c, uint64_t *sum)
{
    *sum = *ker_line_view_at(c, x) += mark_of(x, 0, 0, 0);
}

KER_FUNCTION void over_plane(ptrdiff_t x, ptrdiff_t y, ker_plane_view c)
{
    *ker_plane_view_at(c, x, y) += mark_of(x, y, 0, 0);
}

KER_FUNCTION void over_volume(
    ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, ker_volume_view c, uint64_t *sum)
{
    *sum = *ker_volume_view_at_value(c, x, y, z) += mark_of(x, y, z, 0);
}

KER_FUNCTION void over_history(
    ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, ptrdiff_t w, ker_history_view c)
{
    *ker_history_view_at(c, x, y, z, w) += mark_of(x, y, z, w);
}

#endif
