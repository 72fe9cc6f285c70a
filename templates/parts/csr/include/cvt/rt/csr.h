/* The untyped container behind csr. */
#ifndef CVT_RT_CSR_H
#define CVT_RT_CSR_H

#include "storage.h"

CVT_RT_BEGIN_C

typedef struct cvt_rt_csr {
    /* One more than there are rows, unless the container is still all zeros. */
    cvt_rt_block offsets;
    cvt_rt_block values;
    size_t rows, size;
} cvt_rt_csr;

cvt_status cvt_rt_csr_create(cvt_rt_call call, cvt_rt_csr *csr, const cvt_place *place);
cvt_status cvt_rt_csr_destroy(cvt_rt_call call, void *container);
cvt_status cvt_rt_csr_copy(cvt_rt_call call, cvt_rt_csr *dst, const cvt_rt_csr *src);
cvt_status cvt_rt_csr_print(cvt_rt_call call, const cvt_rt_csr *csr, FILE *file);

cvt_status cvt_rt_csr_build(
    cvt_rt_call call, cvt_rt_csr *csr, size_t rows, const uint32_t *row_of, const void *values,
    size_t n);
cvt_status cvt_rt_csr_reset(cvt_rt_call call, cvt_rt_csr *csr, const size_t *counts, size_t rows);
cvt_status cvt_rt_csr_assign_csr(
    cvt_rt_call call, cvt_rt_csr *csr, const size_t *offsets, size_t rows, const void *values);
cvt_status cvt_rt_csr_download_csr(
    cvt_rt_call call, const cvt_rt_csr *csr, size_t *offsets, void *values, size_t capacity);

CVT_RT_END_C

#endif
