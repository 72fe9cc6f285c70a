/* Reserving addresses, and mapping device memory to them. */
#include "devices.h"

size_t cvt_rt_mapping_granule(const cvt_rt_call *call)
{
    const cvt_rt_device *device = NULL;
    return cvt_rt_cuda_device(call, &device) == CVT_OK ? device->granule : 0;
}

cvt_status cvt_rt_addresses_reserve(const cvt_rt_call *call, size_t bytes, void **base)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    CUdeviceptr address = 0;
    const CUresult result = cvt_rt_cuda_driver()->reserve_addresses(&address, bytes, 0, 0, 0);
    *base = (void *)(uintptr_t)address;
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "cuMemAddressReserve", result));
}

void cvt_rt_addresses_free(const cvt_rt_call *call, void *base, size_t bytes)
{
    cvt_rt_scope scope;
    if (!cvt_rt_cuda_runs() || cvt_rt_device_visit(call, &scope) != CVT_OK) return;
    cvt_rt_cuda_driver()->free_addresses((uintptr_t)base, bytes);
    cvt_rt_device_leave(&scope);
}

static cvt_status map_new_memory(const cvt_rt_call *call, CUdeviceptr address, size_t bytes)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    const CUmemAllocationProp properties = cvt_rt_memory_of(call->device);
    const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle memory = 0;

    CUresult result = driver->create_memory(&memory, bytes, &properties, 0);
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "no device memory for %zu more bytes", bytes);
    CVT_RT_TRY(cvt_rt_driver_status(call, "cuMemCreate", result));
    result = driver->map(address, bytes, 0, memory, 0);
    /* The mapping keeps the memory alive, and unmapping then frees it. */
    driver->release_memory(memory);
    CVT_RT_TRY(cvt_rt_driver_status(call, "cuMemMap", result));
    result = driver->set_access(address, bytes, &access, 1);
    if (result != CUDA_SUCCESS) driver->unmap(address, bytes);
    return cvt_rt_driver_status(call, "cuMemSetAccess", result);
}

cvt_status cvt_rt_mapping_add(const cvt_rt_call *call, void *address, size_t bytes)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(&scope, map_new_memory(call, (uintptr_t)address, bytes));
}

void cvt_rt_mapping_remove(const cvt_rt_call *call, void *address, size_t bytes)
{
    cvt_rt_scope scope;
    if (!cvt_rt_cuda_runs() || cvt_rt_device_visit(call, &scope) != CVT_OK) return;
    cvt_rt_cuda_driver()->unmap((uintptr_t)address, bytes);
    cvt_rt_device_leave(&scope);
}
