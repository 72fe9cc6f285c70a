/* What the views of grids share. */
#ifndef CVT_RT_GRID_VIEWS_H
#define CVT_RT_GRID_VIEWS_H

#include "../api/grid.h"
#include "bounds.h"

/* Whether n cells from `first` on lie within an axis and its halo. */
CVT_RT_INLINE bool cvt_rt_axis_holds(size_t size, size_t halo, ptrdiff_t first, size_t n)
{
    const size_t width = size + 2 * halo;
    const size_t skipped = (size_t)first + halo;
    return skipped <= width && n <= width - skipped;
}

/* The halo that is left for such cells: as much of the grid's as fits on both sides of them. */
CVT_RT_INLINE size_t cvt_rt_halo_left(size_t size, size_t halo, ptrdiff_t first, size_t n)
{
    const ptrdiff_t past_end = first + (ptrdiff_t)n - (ptrdiff_t)size;
    const ptrdiff_t used = -first > past_end ? -first : past_end;
    return used > 0 ? halo - (size_t)used : halo;
}

#ifdef CVT_CHECK_BOUNDS
CVT_RT_INLINE void cvt_rt_check_cell(
    const char *name, const char *axis, ptrdiff_t i, size_t size, size_t halo)
{
    if (!cvt_rt_axis_holds(size, halo, i, 1))
        CVT_RT_STOP(
            "%s: %s %ld is out of bounds (size %lu, halo %lu)\n", name, axis, i, size, halo);
}

CVT_RT_INLINE void cvt_rt_check_cells(
    const char *name, const char *axis, ptrdiff_t first, size_t n, size_t size, size_t halo)
{
    if (!cvt_rt_axis_holds(size, halo, first, n))
        CVT_RT_STOP(
            "%s: slice %ld + %lu is out of bounds along %s (size %lu, halo %lu)\n", name, first, n,
            axis, size, halo);
}

#define CVT_RT_CHECK_CELL(container, axis, size, halo) \
    cvt_rt_check_cell(#container, #axis, axis, size, halo)
#define CVT_RT_CHECK_CELLS(container, axis, first, n, size, halo) \
    cvt_rt_check_cells(#container, #axis, first, n, size, halo)
#else
#define CVT_RT_CHECK_CELL(container, axis, size, halo) ((void)0)
#define CVT_RT_CHECK_CELLS(container, axis, first, n, size, halo) ((void)0)
#endif

#endif
