/* The untyped container behind ragged. */
#ifndef CVT_RT_RAGGED_H
#define CVT_RT_RAGGED_H

#include "rows.h"
#include "storage.h"

CVT_RT_BEGIN_C

typedef struct cvt_rt_ragged {
    cvt_rt_block block;
    /* Points into the block. */
    cvt_rt_rows rows;
} cvt_rt_ragged;

cvt_status cvt_rt_ragged_create(
    cvt_rt_call call, cvt_rt_ragged *ragged, size_t rows, size_t row_capacity,
    const cvt_place *place);
cvt_status cvt_rt_ragged_destroy(cvt_rt_call call, void *container);
cvt_status cvt_rt_ragged_copy(cvt_rt_call call, cvt_rt_ragged *dst, const cvt_rt_ragged *src);
cvt_status cvt_rt_ragged_print(cvt_rt_call call, const cvt_rt_ragged *ragged, FILE *file);

cvt_status cvt_rt_ragged_clear(cvt_rt_call call, cvt_rt_ragged *ragged);
cvt_status cvt_rt_ragged_resize(cvt_rt_call call, cvt_rt_ragged *ragged, size_t rows);
cvt_status cvt_rt_ragged_reserve(cvt_rt_call call, cvt_rt_ragged *ragged, size_t row_capacity);
cvt_status cvt_rt_ragged_count(cvt_rt_call call, cvt_rt_ragged *ragged, cvt_usage *usage);
cvt_status cvt_rt_ragged_upload_csr(
    cvt_rt_call call, cvt_rt_ragged *ragged, const size_t *offsets, const void *values);
cvt_status cvt_rt_ragged_download_csr(
    cvt_rt_call call, const cvt_rt_ragged *ragged, size_t *offsets, void *values, size_t capacity);

/* Fetches the size of all rows together. Unlike `count`, it reports no refusal. */
cvt_status cvt_rt_ragged_fetch_size(cvt_rt_call call, const cvt_rt_ragged *ragged, size_t *size);

CVT_RT_END_C

#endif
