/* The untyped container behind grid. */
#ifndef CVT_RT_GRID_H
#define CVT_RT_GRID_H

#include "../api/grid.h"
#include "storage.h"

CVT_RT_BEGIN_C

#define CVT_RT_MAX_RANK 4

/* Where the cells are in each column, counted in elements. It all follows from the sizes and the
 * halo, so grids that agree in those can be copied as plain arrays. Past the rank it is zeros. */
typedef struct cvt_rt_axes {
    size_t sizes[CVT_RT_MAX_RANK], strides[CVT_RT_MAX_RANK];
    size_t halo;
    /* The position of the cell whose indices are all 0, and one past the halo's last cell. Both
     * are 0 if a size is: such a grid has no halo cells either. */
    size_t origin, length;
} cvt_rt_axes;

typedef struct cvt_rt_grid {
    cvt_rt_store store;
    cvt_rt_axes axes;
} cvt_rt_grid;

/* Here, sizes and indices past the rank are ignored. */

cvt_status cvt_rt_grid_create(
    cvt_rt_call call, cvt_rt_grid *grid, size_t nx, size_t ny, size_t nz, size_t nw, size_t halo,
    const cvt_place *place);
cvt_status cvt_rt_grid_destroy(cvt_rt_call call, void *container);
cvt_status cvt_rt_grid_copy(cvt_rt_call call, cvt_rt_grid *dst, const cvt_rt_grid *src);
cvt_status cvt_rt_grid_copy_async(cvt_rt_call call, cvt_rt_grid *dst, const cvt_rt_grid *src);
cvt_status cvt_rt_grid_print(cvt_rt_call call, const cvt_rt_grid *grid, FILE *file);

cvt_status cvt_rt_grid_reset(
    cvt_rt_call call, cvt_rt_grid *grid, size_t nx, size_t ny, size_t nz, size_t nw);
cvt_status cvt_rt_grid_resize(
    cvt_rt_call call, cvt_rt_grid *grid, size_t nx, size_t ny, size_t nz, size_t nw);

cvt_status cvt_rt_grid_fill(cvt_rt_call call, cvt_rt_grid *grid, const void *value);
cvt_status cvt_rt_grid_zero(cvt_rt_call call, cvt_rt_grid *grid);
cvt_status cvt_rt_grid_set(
    cvt_rt_call call, cvt_rt_grid *grid, ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, ptrdiff_t w,
    const void *value);
cvt_status cvt_rt_grid_get(
    cvt_rt_call call, const cvt_rt_grid *grid, ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, ptrdiff_t w,
    void *out);

cvt_status cvt_rt_grid_upload(
    cvt_rt_call call, cvt_rt_grid *grid, size_t field, const cvt_grid_box *box, const void *src);
cvt_status cvt_rt_grid_download(
    cvt_rt_call call, const cvt_rt_grid *grid, size_t field, const cvt_grid_box *box, void *dst);
cvt_status cvt_rt_grid_fill_box(
    cvt_rt_call call, cvt_rt_grid *grid, const cvt_grid_box *box, const void *value);
cvt_status cvt_rt_grid_copy_box(
    cvt_rt_call call, cvt_rt_grid *dst, const cvt_grid_box *to_box, const cvt_rt_grid *src,
    const cvt_grid_box *from_box);
cvt_status cvt_rt_grid_fill_halo(
    cvt_rt_call call, cvt_rt_grid *grid, const cvt_grid_boundary *boundaries);

/* A column's cell at the origin, or NULL if there are no cells. */
void *cvt_rt_grid_origin(
    const struct cvt_rt_schema *schema, const cvt_rt_grid *grid, size_t column);

/* The cells of a box, or for NULL those of the interior. SIZE_MAX if that overflows. */
size_t cvt_rt_grid_count(
    const struct cvt_rt_schema *schema, const cvt_rt_grid *grid, const cvt_grid_box *box);

extern const struct cvt_rt_hooks cvt_rt_grid_hooks;

CVT_RT_END_C

#endif
