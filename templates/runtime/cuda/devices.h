/* What the library keeps for each GPU, from its first allocation there until cvt_shutdown. */
#ifndef CVT_RT_CUDA_DEVICES_H
#define CVT_RT_CUDA_DEVICES_H

#include "driver.h"

typedef struct cvt_rt_device {
    size_t memory;
    /* NULL where the device has no pools, and 0 where it has no virtual memory. */
    cudaMemPool_t pool;
    size_t granule;
    /* Pinned memory for small reads. NULL if there was none. */
    struct cvt_rt_mailboxes *mailboxes;
} cvt_rt_device;

/* Starts call->device if need be. The call names a definite one. */
cvt_status cvt_rt_cuda_device(const cvt_rt_call *call, const cvt_rt_device **device);

/* NULL unless it is started, so that asking starts nothing. */
const cvt_rt_device *cvt_rt_started_device(int device);

/* Parts of starting, from the files that own them. The device is current. */
cvt_status cvt_rt_pool_create(const cvt_rt_call *call, cudaMemPool_t *pool);
size_t cvt_rt_find_granule(const cvt_rt_call *call);

#endif
