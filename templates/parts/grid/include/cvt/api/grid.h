/* What the grids of cvt share. */
#ifndef CVT_RT_GRID_TYPES_H
#define CVT_RT_GRID_TYPES_H

#include "../rt/base.h"

/* Some cells of a grid, along x, y, z and w. It may reach into the halo, where indices are negative
 * or past the size. Axes beyond the grid's rank are ignored. */
typedef struct cvt_grid_box {
    ptrdiff_t first[4];
    size_t size[4];
} cvt_grid_box;

/* What `fill_halo` puts beyond one face of a grid. */
typedef enum cvt_grid_boundary {
    /* Cell -1 is the last cell. The opposite face must be periodic too. */
    CVT_PERIODIC,
    /* Cells -1 and -2 are both cell 0. */
    CVT_CLAMP,
    /* Cell -1 is cell 0, and -2 is 1. */
    CVT_REFLECT,
    /* The cells stay as they are. */
    CVT_KEEP
} cvt_grid_boundary;

#endif
