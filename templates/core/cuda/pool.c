/* What a device's pool has cached, and making it give that back. */
#include "devices.h"
#include "spares.h"

#include <stdlib.h>

/* A pool takes memory from the system in multiples of this, and gives back no less. */
#define POOL_STEP ((size_t)32 << 20)
#define LARGEST_CLAIM ((size_t)1 << 30)
#define SMALLEST_CLAIM ((size_t)1 << 20)
#define MAX_CLAIMS 4096

static size_t attribute_of(CUmemoryPool pool, CUmemPool_attribute attribute)
{
    cuuint64_t bytes = 0;
    cvt_rt_cuda_driver()->get_pool_attribute(pool, attribute, &bytes);
    return bytes;
}

static size_t reserved_by(CUmemoryPool pool)
{
    return attribute_of(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT);
}

static size_t unused_in(CUmemoryPool pool)
{
    const size_t reserved = reserved_by(pool);
    return reserved - cvt_rt_min(attribute_of(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT), reserved);
}

size_t cvt_rt_pool_cached(const cvt_rt_call *call)
{
    CUmemoryPool pool = cvt_rt_pool_of(call->device);
    if (!pool) return 0;
    cvt_rt_scope scope;
    cvt_rt_relax(&scope);
    const size_t bytes = unused_in(pool);
    cvt_rt_device_leave(&scope);
    return bytes + cvt_rt_spare_bytes(call->device);
}

/* A pool gives back only what was freed on a stream that the host has waited for by name, but it
 * reuses any block whose work is over. So this allocates those, and frees them on its own stream.
 * A request that fails, or makes the pool grow, shows that only smaller blocks are left. */
static void claim_freed_blocks(CUmemoryPool pool, CUstream stream)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUdeviceptr *claims = malloc(MAX_CLAIMS * sizeof *claims);
    size_t count = 0;
    for (size_t bytes = LARGEST_CLAIM; claims && bytes >= SMALLEST_CLAIM && count < MAX_CLAIMS;) {
        const size_t reserved = reserved_by(pool);
        const bool claimed = bytes <= unused_in(pool) &&
            driver->allocate_pooled(&claims[count], bytes, pool, stream) == CUDA_SUCCESS;
        count += claimed;
        if (!claimed || reserved_by(pool) > reserved) bytes /= 2;
    }
    while (count > 0) driver->free_pooled(claims[--count], stream);
    free(claims);
}

/* The device has been waited for. */
static void give_back(const cvt_rt_call *call, CUmemoryPool pool, size_t keep)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    cvt_rt_call own = cvt_rt_quietly(call);
    cvt_rt_use_private_stream(&own);
    cvt_rt_scope scope;
    if (cvt_rt_stream_visit(&own, &scope) != CVT_OK) return;
    if (scope.context) driver->wait(own.stream);
    driver->trim_pool(pool, keep);
    if (scope.context && unused_in(pool) >= POOL_STEP && reserved_by(pool) > keep) {
        claim_freed_blocks(pool, own.stream);
        driver->wait(own.stream);
        driver->trim_pool(pool, keep);
    }
    cvt_rt_device_leave(&scope);
}

static cvt_status trim_to(const cvt_rt_call *call, size_t keep)
{
    CUmemoryPool pool = cvt_rt_pool_of(call->device);
    if (!pool) return cvt_rt_device_wait(call);
    /* Taken before the wait, so that the wait covers all work on them. */
    void *spares[CVT_RT_MAX_SPARES];
    size_t count = cvt_rt_spares_drain(call->device, spares);
    CVT_RT_TRY(cvt_rt_device_wait(call));

    cvt_rt_scope scope;
    cvt_rt_relax(&scope);
    while (count > 0) cvt_rt_cuda_driver()->free((uintptr_t)spares[--count]);
    give_back(call, pool, keep);
    return cvt_rt_leave_with(&scope, CVT_OK);
}

cvt_status cvt_rt_pool_trim(const cvt_rt_call *call)
{
    return trim_to(call, 0);
}

void cvt_rt_pool_retune(const cvt_rt_call *call)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    CUmemoryPool pool = cvt_rt_pool_of(call->device);
    cuuint64_t keep = cvt_get_tuning().cache_bytes;
    if (!pool) return;
    cvt_rt_scope scope;
    cvt_rt_relax(&scope);
    cvt_rt_cuda_driver()->set_pool_attribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &keep);
    cvt_rt_device_leave(&scope);
    if (cvt_rt_pool_cached(call) > keep) trim_to(&quiet, keep);
}
