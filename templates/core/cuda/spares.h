/* A few small pooled blocks, held back from the pool for the next request of their size on the
 * stream that freed them. That needs no ordering, and saves most of the pool's time.
 *
 * Streams are known by their ids, since their handles may be gone. So only its own stream, or a
 * wait for the whole device, can free a spare. */
#ifndef CVT_RT_CUDA_SPARES_H
#define CVT_RT_CUDA_SPARES_H

#include "core/backend/backend.h"

#define CVT_RT_MAX_SPARES 256

/* NULL if there is none. */
void *cvt_rt_spare_take(const cvt_rt_call *call, size_t bytes);

/* Returns what is left for the caller to free on the stream: this block, an older one, or NULL. */
void *cvt_rt_spare_keep(const cvt_rt_call *call, void *pointer, size_t bytes);

/* Takes out the device's spares, from every stream, and says how many. */
size_t cvt_rt_spares_drain(int device, void **pointers);

size_t cvt_rt_spare_bytes(int device);

#endif
