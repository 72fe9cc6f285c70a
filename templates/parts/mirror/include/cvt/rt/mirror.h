/* The untyped container behind mirror. */
#ifndef CVT_RT_MIRROR_H
#define CVT_RT_MIRROR_H

#include "storage.h"

CVT_RT_BEGIN_C

/* Where the two copies differ: sorted ranges that do not overlap. */
typedef struct cvt_rt_stale {
    struct cvt_rt_stale_range *ranges;
    size_t count, capacity;
} cvt_rt_stale;

typedef struct cvt_rt_mirror {
    cvt_rt_store device, host;
    size_t size;
    cvt_rt_stale stale;
    /* Follows the last upload, which reads the host copy after its call has returned. */
    struct cvt_rt_event *uploaded;
} cvt_rt_mirror;

cvt_status cvt_rt_mirror_create(
    cvt_rt_call call, cvt_rt_mirror *mirror, size_t n, const cvt_place *place);
cvt_status cvt_rt_mirror_destroy(cvt_rt_call call, void *container);
cvt_status cvt_rt_mirror_copy(cvt_rt_call call, cvt_rt_mirror *dst, const cvt_rt_mirror *src);
cvt_status cvt_rt_mirror_print(cvt_rt_call call, const cvt_rt_mirror *mirror, FILE *file);

cvt_status cvt_rt_mirror_resize(cvt_rt_call call, cvt_rt_mirror *mirror, size_t n);
cvt_status cvt_rt_mirror_assign(cvt_rt_call call, cvt_rt_mirror *mirror, const void *src, size_t n);
cvt_status cvt_rt_mirror_upload(
    cvt_rt_call call, cvt_rt_mirror *mirror, size_t field, size_t first, const void *src, size_t n);
cvt_status cvt_rt_mirror_download(
    cvt_rt_call call, const cvt_rt_mirror *mirror, size_t field, size_t first, void *dst, size_t n);
cvt_status cvt_rt_mirror_fill(
    cvt_rt_call call, cvt_rt_mirror *mirror, size_t field, const void *value);
cvt_status cvt_rt_mirror_zero(cvt_rt_call call, cvt_rt_mirror *mirror);
cvt_status cvt_rt_mirror_set(cvt_rt_call call, cvt_rt_mirror *mirror, size_t i, const void *value);

/* Readies a range on one side, and fills `view`: a pointer for each column, then the length. */
cvt_status cvt_rt_mirror_access(
    cvt_rt_call call, cvt_rt_mirror *mirror, cvt_rt_intent intent, cvt_side side, size_t first,
    size_t n, void *view);
cvt_status cvt_rt_mirror_access_all(
    cvt_rt_call call, cvt_rt_mirror *mirror, cvt_rt_intent intent, cvt_side side, void *view);

extern const struct cvt_rt_hooks cvt_rt_mirror_hooks;

CVT_RT_END_C

#endif
