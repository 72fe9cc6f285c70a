#include "driver.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The signatures in driver.h are those of this version. */
#define DRIVER_API_VERSION 12000

static cvt_rt_driver driver;
static const char *why_no_gpu = "CUDA finds none";
static pthread_once_t loaded = PTHREAD_ONCE_INIT;
const cvt_rt_driver *cvt_rt_loaded_driver;
bool cvt_rt_exit_has_begun;

/* A lookup may succeed and still find nothing. */
static bool find(const char *name, void *slot)
{
    void *function = NULL;
#if CUDART_VERSION >= 12050
    cudaGetDriverEntryPointByVersion(
        name, &function, DRIVER_API_VERSION, cudaEnableLegacyStream, NULL);
#else
    cudaGetDriverEntryPoint(name, &function, cudaEnableLegacyStream, NULL);
#endif
    memcpy(slot, &function, sizeof function);
    return function != NULL;
}

static bool find_essentials(void)
{
    return find("cuCtxGetCurrent", &driver.current_context) &&
        find("cuCtxGetId", &driver.context_id) &&
        find("cuThreadExchangeStreamCaptureMode", &driver.exchange_capture_mode) &&
        find("cuStreamGetId", &driver.stream_id) &&
        find("cuStreamIsCapturing", &driver.is_capturing) &&
        find("cuPointerGetAttributes", &driver.pointer_attributes) &&
        find("cuDeviceGetAttribute", &driver.device_attribute) &&
        find("cuDeviceTotalMem", &driver.total_memory) && find("cuMemAlloc", &driver.allocate) &&
        find("cuMemFree", &driver.free) && find("cuMemHostAlloc", &driver.allocate_pinned) &&
        find("cuMemFreeHost", &driver.free_pinned) &&
        find("cuMemAllocFromPoolAsync", &driver.allocate_pooled) &&
        find("cuMemFreeAsync", &driver.free_pooled) && find("cuMemcpyHtoDAsync", &driver.upload) &&
        find("cuMemcpyDtoHAsync", &driver.download) && find("cuStreamSynchronize", &driver.wait);
}

static bool find_virtual_memory(void)
{
    return find("cuMemGetAllocationGranularity", &driver.granularity) &&
        find("cuMemAddressReserve", &driver.reserve_addresses) &&
        find("cuMemAddressFree", &driver.free_addresses) &&
        find("cuMemCreate", &driver.create_memory) &&
        find("cuMemRelease", &driver.release_memory) && find("cuMemMap", &driver.map) &&
        find("cuMemUnmap", &driver.unmap) && find("cuMemSetAccess", &driver.set_access);
}

static void note_exit(void)
{
    __atomic_store_n(&cvt_rt_exit_has_begun, true, __ATOMIC_RELAXED);
}

static void load(void)
{
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess) {
        why_no_gpu = cudaGetErrorString(error);
        cudaGetLastError();
    } else if (!find_essentials()) {
        why_no_gpu = "the driver is older than CUDA 12";
    } else {
        if (!find_virtual_memory()) driver.granularity = NULL;
        driver.device_count = count < CVT_RT_MAX_DEVICES ? count : CVT_RT_MAX_DEVICES;
        /* Registered after the runtime's own handler, so it runs before it. */
        atexit(note_exit);
    }
}

const cvt_rt_driver *cvt_rt_load_driver(void)
{
    pthread_once(&loaded, load);
    __atomic_store_n(&cvt_rt_loaded_driver, &driver, __ATOMIC_RELEASE);
    return &driver;
}

cvt_status cvt_rt_no_gpu(const cvt_rt_call *call)
{
    return CVT_RT_FAIL(call, CVT_ERROR_NO_DEVICE, "no usable GPU: %s", why_no_gpu);
}

/* The driver and the runtime number their errors alike. */
cvt_status cvt_rt_driver_failure(const cvt_rt_call *call, const char *name, CUresult result)
{
    const cvt_status status =
        result == CUDA_ERROR_OUT_OF_MEMORY ? CVT_ERROR_MEMORY : CVT_ERROR_CUDA;
    return CVT_RT_FAIL(
        call, status, "%s failed with error %d: %s", name, (int)result,
        cudaGetErrorString((cudaError_t)result));
}

cvt_status cvt_rt_cuda_status(const cvt_rt_call *call, const char *name, cudaError_t error)
{
    /* It is reported here, and must not turn up again after the user's next launch. */
    if (error != cudaSuccess) cudaGetLastError();
    return cvt_rt_driver_status(call, name, (CUresult)error);
}
