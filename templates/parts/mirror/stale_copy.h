/* Copying many of a mirror's stale ranges at once. A transfer costs microseconds however short it
 * is, so a loop carries them instead; a device's loop reaches the pinned host copy too. */
#ifndef CVT_RT_STALE_COPY_H
#define CVT_RT_STALE_COPY_H

#include "core/columns/store.h"
#include "mirror_kernels.h"
#include "stale.h"

/* Each function takes the ranges that are newer on the side of `within`, cut to its ends. */

typedef struct cvt_rt_stale_tally {
    size_t ranges, elements;
} cvt_rt_stale_tally;

cvt_rt_stale_tally cvt_rt_stale_count(const cvt_rt_stale *stale, cvt_rt_stale_range within);

/* Whether a transfer for each range and column would cost more than the elements take to move. */
bool cvt_rt_is_scattered(const cvt_rt_schema *schema, cvt_rt_stale_tally tally);

/* To the same positions. `kernels` must reach both stores. */
cvt_status cvt_rt_stale_copy_to_store(
    const cvt_rt_call *call, const cvt_rt_mirror_kernels *kernels, const cvt_rt_stale *stale,
    cvt_rt_stale_range within, const cvt_rt_store *dst, const cvt_rt_store *src);

/* To an array of elements, or of one field, that starts at within.first. */
cvt_status cvt_rt_stale_copy_to_array(
    const cvt_rt_call *call, const cvt_rt_mirror_kernels *kernels, const cvt_rt_stale *stale,
    cvt_rt_stale_range within, size_t field, unsigned char *dst, const cvt_rt_store *src);

#endif
