/* Starting and ending the library's use of each device and each context. */
#include "devices.h"

#include "core/memory/debugging.h"
#include "launches.h"
#include "loaders.h"
#include "readback.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cvt_rt_device devices[CVT_RT_MAX_DEVICES + 1];
static _Atomic bool started[CVT_RT_MAX_DEVICES + 1];

static bool supports(int device, CUdevice_attribute attribute)
{
    int supported = 0;
    cvt_rt_cuda_driver()->device_attribute(&supported, attribute, device - 1);
    return supported != 0;
}

/* A pool reserves twice as many addresses as the device has memory, which `ulimit -v` may deny. */
static CUmemoryPool try_to_create_pool(int device)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    const CUmemPoolProps properties = {
        .allocType = CU_MEM_ALLOCATION_TYPE_PINNED, .location = cvt_rt_memory_of(device).location};
    CUmemoryPool pool = NULL;
    cuuint64_t keep = cvt_get_tuning().cache_bytes;
    if (!supports(device, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED) ||
        driver->create_pool(&pool, &properties) != CUDA_SUCCESS)
        return NULL;
    driver->set_pool_attribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &keep);
    return pool;
}

static size_t find_granule(int device)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    const CUmemAllocationProp properties = cvt_rt_memory_of(device);
    size_t granule = 0;
    if (driver->granularity &&
        supports(device, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED))
        driver->granularity(&granule, &properties, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    return granule;
}

static cvt_status start(const cvt_rt_call *call, cvt_rt_device *device)
{
    const CUresult result = cvt_rt_cuda_driver()->total_memory(&device->memory, call->device - 1);
    CVT_RT_TRY(cvt_rt_driver_status(call, "cuDeviceTotalMem", result));
    device->pool = cvt_rt_debugs_memory() ? NULL : try_to_create_pool(call->device);
    device->granule = find_granule(call->device);
    started[call->device] = true;
    return CVT_OK;
}

cvt_status cvt_rt_cuda_device(const cvt_rt_call *call, const cvt_rt_device **device)
{
    *device = &devices[call->device];
    if (started[call->device]) return CVT_OK;

    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    pthread_mutex_lock(&lock);
    const cvt_status status = started[call->device] ? CVT_OK : start(call, &devices[call->device]);
    pthread_mutex_unlock(&lock);
    return cvt_rt_leave_with(&scope, status);
}

bool cvt_rt_device_in_use(int device)
{
    return device <= CVT_RT_MAX_DEVICES && started[device] && cvt_rt_cuda_runs();
}

CUmemoryPool cvt_rt_pool_of(int device)
{
    return cvt_rt_device_in_use(device) ? devices[device].pool : NULL;
}

cvt_status cvt_rt_device_memory(const cvt_rt_call *call, size_t *bytes)
{
    const cvt_rt_device *device = NULL;
    CVT_RT_TRY(cvt_rt_cuda_device(call, &device));
    *bytes = device->memory;
    return CVT_OK;
}

/* Once there is a pool, a thread that exits with work on its per-thread stream makes the driver
 * (580, at least) start its callback thread, and the two deadlock. This starts that thread ahead.
 * The callback is not the library's own, so that it may outlive an unloading. */
static cvt_status start_callback_thread(const cvt_rt_call *call)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUstream stream = NULL;
    CUresult result = driver->create_stream(&stream, CU_STREAM_NON_BLOCKING);
    if (result == CUDA_SUCCESS) {
        result = driver->launch_host_function(stream, free, NULL);
        driver->destroy_stream(stream);
    }
    return cvt_rt_driver_status(call, "starting the driver's callback thread", result);
}

/* Loading may wait for the device, so it holds no lock, and two threads may both do it. */
static cvt_status prepare(const cvt_rt_call *call, cvt_rt_context *context)
{
    const unsigned version = cvt_rt_loaders_version();
    bool early_launch = false;
    CVT_RT_TRY(cvt_rt_load_kernels(call, &early_launch));
    CVT_RT_TRY(cvt_rt_loaders_run(call));
    CVT_RT_TRY(start_callback_thread(call));
    pthread_mutex_lock(&lock);
    if (!context->home->readback)
        context->home->readback = cvt_rt_readback_create(context->device, early_launch);
    pthread_mutex_unlock(&lock);
    context->prepared = version;
    return CVT_OK;
}

cvt_status cvt_rt_context_prepare(const cvt_rt_call *call, cvt_rt_context *context)
{
    return context->prepared == cvt_rt_loaders_version() ? CVT_OK : prepare(call, context);
}

cvt_status cvt_rt_device_prepare(const cvt_rt_call *call)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(&scope, cvt_rt_context_prepare(call, scope.context));
}

static void end_use_of(cvt_rt_context *context)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    cvt_rt_readback *readback = atomic_exchange(&context->readback, NULL);
    CUstream stream = atomic_exchange(&context->private_stream, NULL);
    cvt_rt_scope scope;
    context->prepared = 0;
    if (!cvt_rt_owner_visit(context, &scope)) return;
    if (readback) driver->free_pinned(readback);
    if (stream) driver->destroy_stream(stream);
    cvt_rt_context_forget(context);
    cvt_rt_device_leave(&scope);
}

void cvt_rt_backend_shutdown(void)
{
    if (!cvt_rt_cuda_runs()) return;
    cvt_rt_scope scope;
    cvt_rt_relax(&scope);
    /* CUDA keeps a pool until live containers have freed their part of it. */
    for (int device = CVT_GPU(0); device <= CVT_RT_MAX_DEVICES; device++)
        if (atomic_exchange(&started[device], false) && devices[device].pool)
            cvt_rt_cuda_driver()->destroy_pool(devices[device].pool);
    cvt_rt_device_leave(&scope);
    for (cvt_rt_context *context = cvt_rt_contexts(); context; context = context->next)
        end_use_of(context);
}
