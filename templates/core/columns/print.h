/* Elements as text. */
#ifndef CVT_RT_PRINT_H
#define CVT_RT_PRINT_H

#include "core/status/status.h"

void cvt_rt_print_value(FILE *file, const cvt_rt_type *type, const void *value);

/* Brings n whole elements of a container to the host. */
typedef cvt_status (*cvt_rt_fetcher)(
    const cvt_rt_call *call, const void *container, size_t first, void *dst, size_t n);

/* The container's name and size, then an element on each line. */
cvt_status cvt_rt_print_elements(
    const cvt_rt_call *call, FILE *file, const void *container, size_t size, cvt_rt_fetcher fetch);

/* Room for n elements, as aligned as a user's print function may expect. The caller frees it. */
cvt_status cvt_rt_print_buffer(const cvt_rt_call *call, size_t n, unsigned char **buffer);

/* Reports a write that failed. */
cvt_status cvt_rt_print_finish(const cvt_rt_call *call, FILE *file);

#endif
