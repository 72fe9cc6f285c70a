/* Moving and writing elements, or one field of them, whichever way the store lays them out.
 * The caller has checked the range. */
#ifndef CVT_RT_ELEMENTS_H
#define CVT_RT_ELEMENTS_H

#include "store.h"

typedef struct cvt_rt_transfer {
    cvt_rt_direction direction;
    /* A field's number, or CVT_RT_ALL_FIELDS. */
    size_t field;
    size_t first, n;
    /* The caller's array of n elements, or of n fields. */
    void *array;
    /* Skips the wait for host memory. */
    bool async;
} cvt_rt_transfer;

static inline cvt_rt_transfer cvt_rt_upload_of(
    size_t field, size_t first, const void *src, size_t n)
{
    return (cvt_rt_transfer){CVT_RT_UPLOAD, field, first, n, (void *)src, false};
}

static inline cvt_rt_transfer cvt_rt_download_of(size_t field, size_t first, void *dst, size_t n)
{
    return (cvt_rt_transfer){CVT_RT_DOWNLOAD, field, first, n, dst, false};
}

cvt_status cvt_rt_elements_transfer(
    const cvt_rt_call *call, const cvt_rt_store *store, cvt_rt_transfer transfer);

/* A cvt_rt_fetcher for a container that starts with its store. */
cvt_status cvt_rt_elements_fetch(
    const cvt_rt_call *call, const void *store, size_t first, void *dst, size_t n);

/* `value` is an element or a field, on the host. */
cvt_status cvt_rt_elements_fill(
    const cvt_rt_call *call, const cvt_rt_store *store, size_t field, size_t first, size_t n,
    const void *value);

cvt_status cvt_rt_elements_zero(const cvt_rt_call *call, const cvt_rt_store *store, size_t n);

#endif
