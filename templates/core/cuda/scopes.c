#include "scopes.h"

__attribute__((noinline)) static cvt_status find_among_all(const cvt_rt_call *call, int *device)
{
    const int count = cvt_rt_cuda_driver()->device_count;
    if (count == 0) return cvt_rt_no_gpu(call);
    int ordinal = call->device - 1;
    if (call->device == 0) CVT_RT_TRY(CVT_RT_CUDA(call, cudaGetDevice, &ordinal));
    if (ordinal < 0 || ordinal >= count)
        return CVT_RT_FAIL(
            call, CVT_ERROR_NO_DEVICE, "there is no device %d: CUDA has %d", ordinal, count);
    *device = CVT_GPU(ordinal);
    return CVT_OK;
}

cvt_status cvt_rt_device_find(const cvt_rt_call *call, int *device)
{
    if (!cvt_rt_has_one_gpu() || (call->device != 0 && call->device != CVT_GPU(0)))
        return find_among_all(call, device);
    *device = CVT_GPU(0);
    return CVT_OK;
}

/* The library's work is no concern of a capture that is under way on another stream. */
void cvt_rt_relax(cvt_rt_scope *scope)
{
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    cvt_rt_cuda_driver()->exchange_capture_mode(&mode);
    *scope = (cvt_rt_scope){.relaxed = true, .callers_capture_mode = (int)mode};
}

static void pop(cvt_rt_scope *scope)
{
    CUcontext popped = NULL;
    if (scope->pushed) cvt_rt_cuda_driver()->pop_context(&popped);
    scope->pushed = false;
}

static void push(cvt_rt_scope *scope, CUcontext context)
{
    pop(scope);
    scope->pushed = cvt_rt_cuda_driver()->push_context(context) == CUDA_SUCCESS;
}

void cvt_rt_device_leave(cvt_rt_scope *scope)
{
    CUstreamCaptureMode mode = (CUstreamCaptureMode)scope->callers_capture_mode;
    pop(scope);
    if (scope->relaxed) cvt_rt_cuda_driver()->exchange_capture_mode(&mode);
}

/* Sets scope->context if the current one lives and is on the device, where 0 is any. */
static cvt_status adopt_current(const cvt_rt_call *call, int device, cvt_rt_scope *scope)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    unsigned long long id = 0;
    if (!cvt_rt_has_context()) return CVT_OK;
    const CUresult result = driver->context_id(NULL, &id);
    if (result == CUDA_ERROR_INVALID_CONTEXT || result == CUDA_ERROR_CONTEXT_IS_DESTROYED)
        return CVT_OK;
    /* Another device's context is left alone, even if it has failed. */
    CUdevice current = device - 1;
    if (device != 0 && driver->device_count > 1) driver->context_device(&current);
    if (current != device - 1) return CVT_OK;
    CVT_RT_TRY(cvt_rt_driver_status(call, "using the context", result));
    return cvt_rt_context_meet(call, id, &scope->context);
}

static cvt_status adopt(const cvt_rt_call *call, CUcontext context, int device, cvt_rt_scope *scope)
{
    if (!context || scope->context) return CVT_OK;
    push(scope, context);
    CVT_RT_TRY(adopt_current(call, device, scope));
    if (!scope->context) pop(scope);
    return CVT_OK;
}

static CUcontext context_of(cvt_stream stream)
{
    CUcontext context = NULL;
    if (!cvt_rt_is_default_stream(stream)) cvt_rt_cuda_driver()->stream_context(stream, &context);
    return context;
}

/* Whoever activated the context has retained it, so the library keeps no reference. */
CUcontext cvt_rt_active_primary(int device)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUcontext primary = NULL;
    unsigned flags = 0;
    int active = 0;
    driver->primary_state(device - 1, &flags, &active);
    if (active && driver->retain_primary(&primary, device - 1) == CUDA_SUCCESS)
        driver->release_primary(device - 1);
    return primary;
}

static CUcontext known_context(int device)
{
    for (cvt_rt_context *context = cvt_rt_contexts(); context; context = context->next)
        if (context->device == device && cvt_rt_context_lives(context)) return context->owner;
    return NULL;
}

/* In order: the current context, the stream's, the primary one, any other that is known. */
static cvt_status choose(const cvt_rt_call *call, bool may_start, cvt_rt_scope *scope)
{
    CVT_RT_TRY(adopt_current(call, call->device, scope));
    if (scope->context) return CVT_OK;
    CVT_RT_TRY(adopt(call, context_of(call->stream), call->device, scope));
    if (scope->context) return CVT_OK;

    int device = 0;
    CVT_RT_TRY(cvt_rt_device_find(call, &device));
    CVT_RT_TRY(adopt(call, cvt_rt_active_primary(device), device, scope));
    if (scope->context) return CVT_OK;
    CVT_RT_TRY(adopt(call, known_context(device), device, scope));
    if (scope->context || !may_start) return CVT_OK;

    /* Unlike cudaSetDevice, this does not change the thread's current context. */
    CVT_RT_TRY(CVT_RT_CUDA(call, cudaInitDevice, device - 1, 0, 0));
    CVT_RT_TRY(adopt(call, cvt_rt_active_primary(device), device, scope));
    if (scope->context) return CVT_OK;
    return CVT_RT_FAIL(call, CVT_ERROR_CUDA, "device %d gives no context", device - 1);
}

static cvt_status leave_unless_ok(cvt_rt_scope *scope, cvt_status status)
{
    return status == CVT_OK ? CVT_OK : cvt_rt_leave_with(scope, status);
}

cvt_status cvt_rt_device_enter(const cvt_rt_call *call, cvt_rt_scope *scope)
{
    if (cvt_rt_cuda_driver()->device_count == 0) return cvt_rt_no_gpu(call);
    if (!cvt_rt_cuda_runs()) return CVT_RT_FAIL(call, CVT_ERROR_CUDA, "CUDA has shut down");
    cvt_rt_relax(scope);
    return leave_unless_ok(scope, choose(call, true, scope));
}

cvt_status cvt_rt_device_visit(const cvt_rt_call *call, cvt_rt_scope *scope)
{
    *scope = (cvt_rt_scope){0};
    if (!cvt_rt_cuda_runs()) return CVT_OK;
    cvt_rt_relax(scope);
    return leave_unless_ok(scope, choose(call, false, scope));
}

cvt_status cvt_rt_stream_visit(const cvt_rt_call *call, cvt_rt_scope *scope)
{
    if (cvt_rt_is_default_stream(call->stream) || !cvt_rt_cuda_runs())
        return cvt_rt_device_visit(call, scope);
    CUcontext context = NULL;
    cvt_rt_relax(scope);
    const CUresult result = cvt_rt_cuda_driver()->stream_context(call->stream, &context);
    cvt_status status = cvt_rt_driver_status(call, "cuStreamGetCtx", result);
    if (status == CVT_OK) status = adopt(call, context, 0, scope);
    return leave_unless_ok(scope, status);
}

bool cvt_rt_owner_visit(cvt_rt_context *context, cvt_rt_scope *scope)
{
    if (!cvt_rt_context_lives(context)) return false;
    cvt_rt_relax(scope);
    push(scope, context->owner);
    scope->context = context->home;
    return true;
}
