/* The untyped algorithms on any container whose schema has hooks. Only those in the spec are
 * defined. */
#ifndef CVT_RT_ALGORITHMS_H
#define CVT_RT_ALGORITHMS_H

#include "../api/order.h"
#include "storage.h"

CVT_RT_BEGIN_C

typedef enum cvt_rt_reduction { CVT_RT_SUM, CVT_RT_LEAST, CVT_RT_GREATEST } cvt_rt_reduction;

/* `field` is a field's number, or CVT_RT_ALL_FIELDS for the element itself. Only a mirror is
 * changed through a pointer to const, and its typed functions take none. */

cvt_status cvt_rt_sort(cvt_rt_call call, void *container, size_t field, cvt_order order);
cvt_status cvt_rt_argsort(
    cvt_rt_call call, const void *container, size_t field, cvt_order order, size_t *indices);
cvt_status cvt_rt_reduce(
    cvt_rt_call call, const void *container, size_t field, cvt_rt_reduction reduction, void *out);
cvt_status cvt_rt_scan(cvt_rt_call call, void *container, size_t field, bool inclusive);
cvt_status cvt_rt_select(cvt_rt_call call, void *container, const bool *flags);
cvt_status cvt_rt_unique(cvt_rt_call call, void *container, size_t field);
cvt_status cvt_rt_partition(cvt_rt_call call, void *container, const bool *flags, void *rest);
cvt_status cvt_rt_gather(
    cvt_rt_call call, void *dst, const void *src, const size_t *indices, size_t n);
cvt_status cvt_rt_scatter(cvt_rt_call call, void *dst, const void *src, const size_t *indices);

CVT_RT_END_C

#endif
