/* A mirror's record of which ranges are newer on which side. */
#ifndef CVT_RT_STALE_H
#define CVT_RT_STALE_H

#include "core/status/status.h"
#include "cvt/rt/mirror.h"

typedef struct cvt_rt_stale_range {
    size_t first, end;
    cvt_side newer;
} cvt_rt_stale_range;

/* Makes sure that the next mark or settle of one range cannot fail. */
cvt_status cvt_rt_stale_make_room(const cvt_rt_call *call, cvt_rt_stale *stale);

/* The number of the first range that ends after `index`. */
size_t cvt_rt_stale_find(const cvt_rt_stale *stale, size_t index);

/* From now on, [first, end) is newer on that side, whatever it was. */
void cvt_rt_stale_mark(cvt_rt_stale *stale, size_t first, size_t end, cvt_side newer);

/* What was newer on that side within [first, end) has been copied to the other. */
void cvt_rt_stale_settle(cvt_rt_stale *stale, size_t first, size_t end, cvt_side newer);

/* Forgets everything from `size` on. It needs no room. */
void cvt_rt_stale_truncate(cvt_rt_stale *stale, size_t size);

#endif
