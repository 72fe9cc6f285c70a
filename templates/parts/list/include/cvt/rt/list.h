/* The untyped container behind list. */
#ifndef CVT_RT_LIST_H
#define CVT_RT_LIST_H

#include "push.h"
#include "storage.h"

CVT_RT_BEGIN_C

typedef struct cvt_rt_list {
    cvt_rt_store store;
    /* Holds a cvt_rt_list_counters. It stays where it is when the store grows. */
    cvt_rt_block counters;
} cvt_rt_list;

cvt_status cvt_rt_list_create(
    cvt_rt_call call, cvt_rt_list *list, size_t capacity, const cvt_place *place);
cvt_status cvt_rt_list_destroy(cvt_rt_call call, void *container);
cvt_status cvt_rt_list_copy(cvt_rt_call call, cvt_rt_list *dst, const cvt_rt_list *src);
cvt_status cvt_rt_list_print(cvt_rt_call call, const cvt_rt_list *list, FILE *file);

cvt_status cvt_rt_list_clear(cvt_rt_call call, cvt_rt_list *list);
cvt_status cvt_rt_list_reserve(cvt_rt_call call, cvt_rt_list *list, size_t n);
cvt_status cvt_rt_list_resize(cvt_rt_call call, cvt_rt_list *list, size_t n);
cvt_status cvt_rt_list_count(cvt_rt_call call, cvt_rt_list *list, cvt_usage *usage);
cvt_status cvt_rt_list_assign(cvt_rt_call call, cvt_rt_list *list, const void *src, size_t n);
cvt_status cvt_rt_list_upload(
    cvt_rt_call call, cvt_rt_list *list, size_t field, size_t first, const void *src, size_t n);
cvt_status cvt_rt_list_download(
    cvt_rt_call call, const cvt_rt_list *list, size_t field, size_t first, void *dst, size_t n);
cvt_status cvt_rt_list_fill(cvt_rt_call call, cvt_rt_list *list, size_t field, const void *value);

/* Fetches the size. Unlike `count`, it reports no refusal. */
cvt_status cvt_rt_list_fetch_size(cvt_rt_call call, const cvt_rt_list *list, size_t *size);

extern const struct cvt_rt_hooks cvt_rt_list_hooks;

CVT_RT_END_C

#endif
