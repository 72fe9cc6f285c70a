/* Large pageable transfers. One thread cannot copy as fast as the bus, so several copy pieces to or
 * from a ring of pinned memory. Only the caller talks to the device, and only on its own stream, so
 * the transfer meets no other context and queues behind nothing that an unstaged one would not. */
#ifndef CVT_RT_STAGING_H
#define CVT_RT_STAGING_H

#include "core/places/place.h"

typedef struct cvt_rt_staged_copy {
    cvt_rt_direction direction;
    cvt_rt_address host;
    size_t bytes;
    /* Every move is a multiple of it. */
    size_t unit;
    /* Queues the move of some bytes between a pinned buffer and the device. */
    cvt_status (*move)(
        const cvt_rt_call *call, const struct cvt_rt_staged_copy *job, unsigned char *buffer,
        size_t offset, size_t bytes);
    const void *context;
} cvt_rt_staged_copy;

/* Returns false, with nothing moved, where staging would not pay or cannot start. Otherwise it has
 * waited for the stream and finished the copy, with *status. */
bool cvt_rt_try_staging(const cvt_rt_call *call, const cvt_rt_staged_copy *job, cvt_status *status);

#endif
