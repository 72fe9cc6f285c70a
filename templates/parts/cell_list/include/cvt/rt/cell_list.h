/* The untyped container behind cell_list. */
#ifndef CVT_RT_CELL_LIST_H
#define CVT_RT_CELL_LIST_H

#include "cells.h"
#include "storage.h"

CVT_RT_BEGIN_C

typedef struct cvt_rt_cell_list {
    cvt_rt_block block;
    /* Points into the block. */
    cvt_rt_cells cells;
    /* The host's copy. */
    cvt_rt_cell_metric metric;
} cvt_rt_cell_list;

cvt_status cvt_rt_cell_list_create(
    cvt_rt_call call, cvt_rt_cell_list *list, const cvt_place *place);
cvt_status cvt_rt_cell_list_destroy(cvt_rt_call call, void *container);
cvt_status cvt_rt_cell_list_copy(
    cvt_rt_call call, cvt_rt_cell_list *dst, const cvt_rt_cell_list *src);
cvt_status cvt_rt_cell_list_print(cvt_rt_call call, const cvt_rt_cell_list *list, FILE *file);

cvt_status cvt_rt_cell_list_build(
    cvt_rt_call call, cvt_rt_cell_list *list, const void *points, size_t stride, size_t n,
    double radius, const void *period);
cvt_status cvt_rt_cell_list_find(
    cvt_rt_call call, const cvt_rt_cell_list *list, const void *queries, size_t n, size_t limit,
    uint32_t *indices, uint32_t *counts);

CVT_RT_END_C

#endif
