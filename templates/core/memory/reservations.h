/* Reserved addresses with memory mapped where it is needed, so that a store grows without copying.
 *
 * Mapping is slow, so what a store no longer needs stays mapped as a cache, and released
 * reservations wait for the next store. Every call here has a definite device. */
#ifndef CVT_RT_RESERVATIONS_H
#define CVT_RT_RESERVATIONS_H

#include "mappings.h"

typedef struct cvt_rt_reservation cvt_rt_reservation;

/* A reservation with at least `reach` bytes of addresses, best with these extents mapped already.
 * NULL where there is none to be had, which is no error: the store then grows by copying. */
cvt_rt_reservation *cvt_rt_reservation_acquire(
    const cvt_rt_call *call, size_t reach, const cvt_rt_extents *extents);

unsigned char *cvt_rt_reservation_base(const cvt_rt_reservation *reservation);

/* How many bytes from the extent's offset on are mapped, by mappings that keep to its limit. */
size_t cvt_rt_reservation_mapped(const cvt_rt_reservation *reservation, cvt_rt_extent extent);

/* Makes these extents, and no others, the ones in use. On failure, those in use stay as they were.
 * What falls out of use must have no work pending. */
cvt_status cvt_rt_reservation_use(
    const cvt_rt_call *call, cvt_rt_reservation *reservation, const cvt_rt_extents *extents);

/* Ordered by the stream, as a pool's free is. */
void cvt_rt_reservation_release(const cvt_rt_call *call, cvt_rt_reservation *reservation);

size_t cvt_rt_reservations_cached(int device);
/* These unmap all that is cached, or only what passes the tuning's cache_bytes. Neither waits, so
 * they leave what queued work may still use. */
void cvt_rt_reservations_trim(const cvt_rt_call *call);
void cvt_rt_reservations_limit(const cvt_rt_call *call);

#endif
