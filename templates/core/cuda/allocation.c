/* Blocks of pooled, plain and pinned memory. A pooled one belongs to no context. */
#include "devices.h"
#include "pinned.h"
#include "spares.h"

static inline cvt_status allocation_status(
    const cvt_rt_call *call, CUresult result, const char *kind, size_t bytes)
{
    if (result != CUDA_ERROR_OUT_OF_MEMORY) return cvt_rt_driver_status(call, "allocating", result);
    return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "no %s memory for %zu bytes", kind, bytes);
}

static cvt_status allocate_pinned(const cvt_rt_call *call, cvt_rt_block *block)
{
    const cvt_rt_call there =
        cvt_rt_on(call, block->place.device != 0 ? block->place.device : call->device);
    void *pointer = NULL;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(&there, &scope));
    block->context = scope.context->home;
    const CUresult result = cvt_rt_pinned_allocate(block->context, block->bytes, &pointer);
    block->data = pointer;
    return cvt_rt_leave_with(&scope, allocation_status(call, result, "pinned", block->bytes));
}

static cvt_status allocate_on_device(
    const cvt_rt_call *call, CUmemoryPool pool, cvt_rt_context *context, cvt_rt_block *block)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUdeviceptr address = 0;
    CUresult result = CUDA_ERROR_OUT_OF_MEMORY;
    CVT_RT_TRY(cvt_rt_context_prepare(call, context));
    if (pool) result = driver->allocate_pooled(&address, block->bytes, pool, call->stream);
    /* A pool may run out of addresses while the device still has memory. */
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
        result = driver->allocate(&address, block->bytes);
        if (result == CUDA_SUCCESS) {
            block->context = context->home;
            block->context->dependents++;
        }
    }
    block->data = (unsigned char *)(uintptr_t)address;
    return allocation_status(call, result, "device", block->bytes);
}

cvt_status cvt_rt_backend_allocate(const cvt_rt_call *call, cvt_rt_block *block)
{
    if (block->place.memory == CVT_MEMORY_PINNED) return allocate_pinned(call, block);

    const cvt_rt_device *device = NULL;
    CVT_RT_TRY(cvt_rt_cuda_device(call, &device));
    if (block->bytes > device->memory)
        return allocation_status(call, CUDA_ERROR_OUT_OF_MEMORY, "device", block->bytes);
    CUmemoryPool pool = block->place.memory == CVT_MEMORY_DEVICE ? device->pool : NULL;
    block->context = NULL;
    block->data = pool ? cvt_rt_spare_take(call, block->bytes) : NULL;
    if (block->data) return CVT_OK;

    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(&scope, allocate_on_device(call, pool, scope.context, block));
}

static bool free_in_current_context(const cvt_rt_call *call, void *pointer)
{
    if (!cvt_rt_current_context_serves()) return false;
    cvt_rt_scope scope;
    cvt_rt_relax(&scope);
    const CUresult result = cvt_rt_cuda_driver()->free_pooled((uintptr_t)pointer, call->stream);
    cvt_rt_device_leave(&scope);
    return result == CUDA_SUCCESS;
}

static void free_pooled(const cvt_rt_call *call, const cvt_rt_block *block)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    /* A container may outlive cvt_shutdown, and then nothing would drain its spare. */
    void *pointer = cvt_rt_pool_of(call->device)
        ? cvt_rt_spare_keep(call, block->data, block->bytes)
        : block->data;
    if (!pointer || free_in_current_context(call, pointer)) return;
    cvt_rt_scope scope;
    if (!cvt_rt_cuda_runs() || cvt_rt_device_visit(call, &scope) != CVT_OK) return;
    /* With no context, or a stream that cannot free, the block is freed once nothing runs. */
    const bool freed =
        scope.context && driver->free_pooled((uintptr_t)pointer, call->stream) == CUDA_SUCCESS;
    if (!freed && cvt_rt_device_wait(call) == CVT_OK) driver->free((uintptr_t)pointer);
    cvt_rt_device_leave(&scope);
}

/* If the block's context has ended, its address may be somebody else's by now. */
static void free_plain(const cvt_rt_block *block)
{
    cvt_rt_scope scope;
    if (cvt_rt_owner_visit(block->context, &scope)) {
        cvt_rt_cuda_driver()->free((uintptr_t)block->data);
        cvt_rt_device_leave(&scope);
    }
    block->context->dependents--;
}

void cvt_rt_backend_free(const cvt_rt_call *call, const cvt_rt_block *block)
{
    if (!block->context) {
        free_pooled(call, block);
        return;
    }
    const bool idle = cvt_rt_stream_wait(call) == CVT_OK;
    if (block->place.memory == CVT_MEMORY_PINNED)
        cvt_rt_pinned_free(block->context, block->data, block->bytes, idle);
    else
        free_plain(block);
}

cvt_status cvt_rt_graph_allocate(const cvt_rt_call *call, cvt_rt_block *block)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    int has_pools = 0;
    driver->device_attribute(
        &has_pools, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED, call->device - 1);
    if (!has_pools) return cvt_rt_capture_failure(call, CVT_RT_ALLOCATES);

    CUdeviceptr address = 0;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    const CUresult result = driver->allocate_in_order(&address, block->bytes, call->stream);
    block->data = (unsigned char *)(uintptr_t)address;
    return cvt_rt_leave_with(&scope, allocation_status(call, result, "device", block->bytes));
}

cvt_status cvt_rt_graph_free(const cvt_rt_call *call, const cvt_rt_block *block)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    const CUresult result = cvt_rt_cuda_driver()->free_pooled((uintptr_t)block->data, call->stream);
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "freeing", result));
}

bool cvt_rt_backend_holds(const cvt_rt_call *call, const cvt_rt_block *block)
{
    cvt_rt_scope scope;
    if (cvt_rt_device_visit(call, &scope) != CVT_OK) return false;
    /* Where an allocator's memory belongs is not known, but CUDA forgets its address. */
    const bool held = scope.context &&
        (block->context ? cvt_rt_context_lives(block->context)
                        : cvt_rt_locate(block->data).space != CVT_RT_PAGEABLE);
    cvt_rt_device_leave(&scope);
    return held;
}
