/* A grid beside what it should hold, which is worked out cell by cell. */
#ifndef CVT_RT_TEST_GRID_MODEL_H
#define CVT_RT_TEST_GRID_MODEL_H

#include "cvt/api/grid.h"
#include "device.h"

typedef struct cvt_rt_test_grid {
    void *container;
    /* Past the rank, the sizes are 1. */
    size_t sizes[4], halo;
    /* Packed, with the halo. */
    unsigned char *cells;
} cvt_rt_test_grid;

/* The arguments that name a grid's shape, one cell, or a box. The caller adds any others. */
cvt_rt_test_args cvt_rt_test_with_shape(const char *op, const size_t *sizes, size_t halo);
cvt_rt_test_args cvt_rt_test_with_cell(const char *op, const ptrdiff_t *indices);
cvt_rt_test_args cvt_rt_test_with_box(const char *op, const cvt_grid_box *box);
cvt_rt_test_args cvt_rt_test_with_boxes(const cvt_grid_box *to, const cvt_grid_box *from);
cvt_rt_test_args cvt_rt_test_with_boundaries(const cvt_grid_boundary *boundaries);
#define CVT_RT_TEST_GIVES(status, container, args) \
    cvt_rt_test_call(HERE((args).op), status, container, args)

/* Past the rank, these have one cell at 0. A grid with a size of 0 has no halo cells either. */
cvt_grid_box cvt_rt_test_interior(const cvt_rt_test_grid *grid);
cvt_grid_box cvt_rt_test_with_halo(const cvt_rt_test_grid *grid);
size_t cvt_rt_test_cells_in(const cvt_grid_box *box);

/* The model's cell number i of a box. */
unsigned char *cvt_rt_test_cell(const cvt_rt_test_grid *grid, const cvt_grid_box *box, size_t i);

/* Each of these changes the container and the model alike. */

/* `array` has the same fields or elements as `values`, in any space. */
void cvt_rt_test_upload_box(
    cvt_rt_test_grid *grid, const cvt_grid_box *box, size_t field, const void *values,
    const void *array);
void cvt_rt_test_fill_box(cvt_rt_test_grid *grid, const cvt_grid_box *box, const void *value);
void cvt_rt_test_copy_box(
    cvt_rt_test_grid *dst, const cvt_grid_box *to, const cvt_rt_test_grid *src,
    const cvt_grid_box *from);
void cvt_rt_test_fill_halo(cvt_rt_test_grid *grid, const cvt_grid_boundary *boundaries);
/* `cells` has room for the new shape, and starts out as the values of the cells that are new. */
void cvt_rt_test_resize_grid(cvt_rt_test_grid *grid, const size_t *sizes, unsigned char *cells);

/* The model's part of cvt_rt_test_fill_halo. */
void cvt_rt_test_model_halo(cvt_rt_test_grid *grid, const cvt_grid_boundary *boundaries);

/* Downloads a box, or one field of it, to that space, and compares. */
void cvt_rt_test_check_box(
    const cvt_rt_test_grid *grid, const cvt_grid_box *box, size_t field, cvt_rt_test_space space);
/* The shape, and every cell. */
void cvt_rt_test_check_grid(const cvt_rt_test_grid *grid);

#endif
