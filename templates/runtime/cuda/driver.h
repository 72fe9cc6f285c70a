/* The driver's entry points, reached through the CUDA runtime so that libcuda is not linked.
 *
 * Besides virtual memory, every call that may fail harmlessly goes to the driver. A failure in the
 * runtime would overwrite the error that the user's next cudaGetLastError is waiting to see. */
#ifndef CVT_RT_CUDA_DRIVER_H
#define CVT_RT_CUDA_DRIVER_H

#include "../backend.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

CVT_RT_BEGIN_C

typedef struct cvt_rt_driver {
    int device_count;
    CUresult (*current_context)(CUcontext *);
    CUresult (*context_id)(CUcontext, unsigned long long *);
    CUresult (*exchange_capture_mode)(CUstreamCaptureMode *);
    CUresult (*stream_id)(CUstream, unsigned long long *);
    CUresult (*is_capturing)(CUstream, CUstreamCaptureStatus *);
    CUresult (*pointer_attributes)(unsigned, CUpointer_attribute *, void **, CUdeviceptr);
    CUresult (*device_attribute)(int *, CUdevice_attribute, CUdevice);
    CUresult (*total_memory)(size_t *, CUdevice);

    CUresult (*upload)(CUdeviceptr, const void *, size_t, CUstream);
    CUresult (*download)(void *, CUdeviceptr, size_t, CUstream);
    CUresult (*wait)(CUstream);

    CUresult (*allocate)(CUdeviceptr *, size_t);
    CUresult (*free)(CUdeviceptr);
    CUresult (*allocate_pinned)(void **, size_t, unsigned);
    CUresult (*free_pinned)(void *);
    CUresult (*allocate_pooled)(CUdeviceptr *, size_t, CUmemoryPool, CUstream);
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
const cvt_rt_driver *cvt_rt_load_driver(void);
cvt_status cvt_rt_driver_failure(const cvt_rt_call *call, const char *name, CUresult result);

/* Loads it on first use. Its device_count is 0 where there is no usable GPU. */
static inline const cvt_rt_driver *cvt_rt_cuda_driver(void)
{
    const cvt_rt_driver *driver = __atomic_load_n(&cvt_rt_loaded_driver, __ATOMIC_ACQUIRE);
    return driver ? driver : cvt_rt_load_driver();
}

/* Fails with the reason why there is no usable GPU. */
cvt_status cvt_rt_no_gpu(const cvt_rt_call *call);

/* Once the process has begun to exit, the driver may be gone at any time. */
static inline bool cvt_rt_cuda_exiting(void)
{
    return __atomic_load_n(&cvt_rt_exit_has_begun, __ATOMIC_RELAXED);
}

/* These turn the result of the named CUDA function into a status. */
static inline cvt_status cvt_rt_driver_status(
    const cvt_rt_call *call, const char *name, CUresult result)
{
    return result == CUDA_SUCCESS ? CVT_OK : cvt_rt_driver_failure(call, name, result);
}
cvt_status cvt_rt_cuda_status(const cvt_rt_call *call, const char *name, cudaError_t error);

#define CVT_RT_CUDA(call, function, ...) cvt_rt_cuda_status(call, #function, function(__VA_ARGS__))

static inline bool cvt_rt_has_context(const cvt_rt_driver *driver)
{
    CUcontext context = NULL;
    return driver->current_context(&context) == CUDA_SUCCESS && context;
}

/* Leaves the scope, and passes on the status of the work that was done in it. */
static inline cvt_status cvt_rt_leave_with(cvt_rt_scope *scope, cvt_status status)
{
    cvt_rt_device_leave(scope);
    return status;
}

CVT_RT_END_C

#endif
