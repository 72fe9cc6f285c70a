/* The driver's entry points, reached through the CUDA runtime so that libcuda is not linked.
 *
 * Besides virtual memory, every call that may fail harmlessly goes to the driver. A failure in the
 * runtime would overwrite the error that the user's next cudaGetLastError is waiting to see. */
#ifndef CVT_RT_CUDA_DRIVER_H
#define CVT_RT_CUDA_DRIVER_H

#include "core/backend/backend.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

CVT_RT_BEGIN_C

typedef struct cvt_rt_driver {
    int device_count;
    CUresult (*device_attribute)(int *, CUdevice_attribute, CUdevice);
    CUresult (*total_memory)(size_t *, CUdevice);
    CUresult (*pointer_attributes)(unsigned, CUpointer_attribute *, void **, CUdeviceptr);
    CUresult (*exchange_capture_mode)(CUstreamCaptureMode *);

    CUresult (*current_context)(CUcontext *);
    CUresult (*context_id)(CUcontext, unsigned long long *);
    CUresult (*context_device)(CUdevice *);
    CUresult (*push_context)(CUcontext);
    CUresult (*pop_context)(CUcontext *);
    CUresult (*wait_for_context)(void);
    CUresult (*primary_state)(CUdevice, unsigned *, int *);
    CUresult (*retain_primary)(CUcontext *, CUdevice);
    CUresult (*release_primary)(CUdevice);

    CUresult (*create_stream)(CUstream *, unsigned);
    CUresult (*destroy_stream)(CUstream);
    CUresult (*stream_id)(CUstream, unsigned long long *);
    CUresult (*stream_context)(CUstream, CUcontext *);
    CUresult (*is_capturing)(CUstream, CUstreamCaptureStatus *);
    CUresult (*wait)(CUstream);
    CUresult (*follow_event)(CUstream, CUevent, unsigned);
    CUresult (*launch_host_function)(CUstream, CUhostFn, void *);

    CUresult (*create_event)(CUevent *, unsigned);
    CUresult (*destroy_event)(CUevent);
    CUresult (*record_event)(CUevent, CUstream);
    CUresult (*query_event)(CUevent);
    CUresult (*wait_for_event)(CUevent);

    CUresult (*upload)(CUdeviceptr, const void *, size_t, CUstream);
    CUresult (*download)(void *, CUdeviceptr, size_t, CUstream);
    CUresult (*copy_peer)(CUdeviceptr, CUcontext, CUdeviceptr, CUcontext, size_t, CUstream);

    CUresult (*allocate)(CUdeviceptr *, size_t);
    CUresult (*free)(CUdeviceptr);
    CUresult (*allocate_pinned)(void **, size_t, unsigned);
    CUresult (*free_pinned)(void *);

    CUresult (*create_pool)(CUmemoryPool *, const CUmemPoolProps *);
    CUresult (*destroy_pool)(CUmemoryPool);
    CUresult (*get_pool_attribute)(CUmemoryPool, CUmemPool_attribute, void *);
    CUresult (*set_pool_attribute)(CUmemoryPool, CUmemPool_attribute, void *);
    CUresult (*trim_pool)(CUmemoryPool, size_t);
    CUresult (*allocate_pooled)(CUdeviceptr *, size_t, CUmemoryPool, CUstream);
    CUresult (*allocate_in_order)(CUdeviceptr *, size_t, CUstream);
    CUresult (*free_pooled)(CUdeviceptr, CUstream);

    CUresult (*granularity)(
        size_t *, const CUmemAllocationProp *, CUmemAllocationGranularity_flags);
    CUresult (*reserve_addresses)(CUdeviceptr *, size_t, size_t, CUdeviceptr, unsigned long long);
    CUresult (*free_addresses)(CUdeviceptr, size_t);
    CUresult (*create_memory)(
        CUmemGenericAllocationHandle *, size_t, const CUmemAllocationProp *, unsigned long long);
    CUresult (*release_memory)(CUmemGenericAllocationHandle);
    CUresult (*map)(CUdeviceptr, size_t, size_t, CUmemGenericAllocationHandle, unsigned long long);
    CUresult (*unmap)(CUdeviceptr, size_t);
    CUresult (*set_access)(CUdeviceptr, size_t, const CUmemAccessDesc *, size_t);
} cvt_rt_driver;

/* Creating and destroying a container takes half a microsecond and asks for these many times, so
 * the usual case of each is inline. */
extern const cvt_rt_driver *cvt_rt_loaded_driver;
extern bool cvt_rt_exit_has_begun;
__attribute__((cold)) const cvt_rt_driver *cvt_rt_load_driver(void);
bool cvt_rt_ask_if_cuda_runs(void);
__attribute__((cold)) cvt_status cvt_rt_driver_failure(
    const cvt_rt_call *call, const char *name, CUresult result);

/* Loads it on first use, which initializes CUDA. Its device_count is 0 where there is no usable
 * GPU, as in the child of a fork. */
static inline const cvt_rt_driver *cvt_rt_cuda_driver(void)
{
    const cvt_rt_driver *driver = __atomic_load_n(&cvt_rt_loaded_driver, __ATOMIC_ACQUIRE);
    return driver ? driver : cvt_rt_load_driver();
}

/* Once the process has begun to exit, the driver may be gone at any time. */
static inline bool cvt_rt_cuda_exiting(void)
{
    return __atomic_load_n(&cvt_rt_exit_has_begun, __ATOMIC_RELAXED);
}

/* Whether anybody has initialized CUDA, and it can still be called. Asking starts nothing. */
static inline bool cvt_rt_cuda_runs(void)
{
    const cvt_rt_driver *driver = __atomic_load_n(&cvt_rt_loaded_driver, __ATOMIC_ACQUIRE);
    return driver && !cvt_rt_cuda_exiting() ? driver->device_count > 0 : cvt_rt_ask_if_cuda_runs();
}

/* Then there is no need to ask which device is meant. It is false until the driver is loaded. */
static inline bool cvt_rt_has_one_gpu(void)
{
    const cvt_rt_driver *driver = __atomic_load_n(&cvt_rt_loaded_driver, __ATOMIC_ACQUIRE);
    return driver && driver->device_count == 1 && !cvt_rt_cuda_exiting();
}

/* Fails with the reason why there is no usable GPU. */
cvt_status cvt_rt_no_gpu(const cvt_rt_call *call);

/* These turn the result of the named CUDA function into a status. */
static inline cvt_status cvt_rt_driver_status(
    const cvt_rt_call *call, const char *name, CUresult result)
{
    return result == CUDA_SUCCESS ? CVT_OK : cvt_rt_driver_failure(call, name, result);
}
cvt_status cvt_rt_cuda_status(const cvt_rt_call *call, const char *name, cudaError_t error);

#define CVT_RT_CUDA(call, function, ...) cvt_rt_cuda_status(call, #function, function(__VA_ARGS__))

#define CVT_RT_PINNED_FOR_ALL_DEVICES (CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP)

static inline bool cvt_rt_is_default_stream(cvt_stream stream)
{
    return (uintptr_t)stream <= (uintptr_t)CU_STREAM_PER_THREAD;
}

/* Other questions fail without one, which compute-sanitizer reports as an error. */
static inline bool cvt_rt_has_context(void)
{
    CUcontext context = NULL;
    return cvt_rt_cuda_driver()->current_context(&context) == CUDA_SUCCESS && context;
}

/* With one GPU any context is on the right device, which saves finding out which is current. */
static inline bool cvt_rt_current_context_serves(void)
{
    return cvt_rt_has_one_gpu() && cvt_rt_has_context();
}

/* Whether the stream can be asked about with no scope. The user's own know their context. */
static inline bool cvt_rt_stream_needs_no_scope(cvt_stream stream)
{
    return !cvt_rt_is_default_stream(stream) || cvt_rt_current_context_serves();
}

/* Leaves the scope, and passes on the status of the work that was done in it. */
static inline cvt_status cvt_rt_leave_with(cvt_rt_scope *scope, cvt_status status)
{
    cvt_rt_device_leave(scope);
    return status;
}

CVT_RT_END_C

#endif
