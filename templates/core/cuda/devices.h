/* What the library keeps for each GPU, from its first allocation there until cvt_shutdown. None of
 * it belongs to a context. */
#ifndef CVT_RT_CUDA_DEVICES_H
#define CVT_RT_CUDA_DEVICES_H

#include "scopes.h"

typedef struct cvt_rt_device {
    size_t memory;
    /* NULL where there can be no pool, and 0 where the device has no virtual memory. */
    CUmemoryPool pool;
    size_t granule;
} cvt_rt_device;

/* Starts call->device if need be. The call names a definite one. */
cvt_status cvt_rt_cuda_device(const cvt_rt_call *call, const cvt_rt_device **device);

/* As cvt_rt_device_prepare, for the current context. */
cvt_status cvt_rt_context_prepare(const cvt_rt_call *call, cvt_rt_context *context);

/* NULL unless it is started and has a pool, so that asking starts nothing. */
CUmemoryPool cvt_rt_pool_of(int device);

static inline CUmemAllocationProp cvt_rt_memory_of(int device)
{
    return (CUmemAllocationProp){
        .type = CU_MEM_ALLOCATION_TYPE_PINNED,
        .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE, .id = device - 1}};
}

#endif
