/* Streams, and waiting for all of a device's. */
#include "scopes.h"

#include <stdatomic.h>

static cvt_status ask_if_capturing(const cvt_rt_call *call, CUstreamCaptureStatus *capture)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUresult result = CUDA_ERROR_INVALID_CONTEXT;
    /* Every call comes through here. */
    if (cvt_rt_stream_needs_no_scope(call->stream))
        result = driver->is_capturing(call->stream, capture);
    if (result != CUDA_SUCCESS) {
        cvt_rt_scope scope;
        CVT_RT_TRY(cvt_rt_stream_visit(call, &scope));
        result = scope.context ? driver->is_capturing(call->stream, capture) : CUDA_SUCCESS;
        cvt_rt_device_leave(&scope);
    }
    if (result == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT)
        return CVT_RT_FAIL(
            call, CVT_ERROR_CAPTURE,
            "using the legacy default stream would break a capture that is under way");
    return cvt_rt_driver_status(call, "cuStreamIsCapturing", result);
}

cvt_status cvt_rt_stream_inspect(cvt_rt_call *call)
{
    CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
    const cvt_status status = cvt_rt_cuda_runs() ? ask_if_capturing(call, &capture) : CVT_OK;
    call->capturing = status == CVT_OK && capture != CU_STREAM_CAPTURE_STATUS_NONE;
    return status;
}

cvt_status cvt_rt_stream_wait(const cvt_rt_call *call)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_stream_visit(call, &scope));
    const CUresult result = scope.context ? cvt_rt_cuda_driver()->wait(call->stream) : CUDA_SUCCESS;
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "cuStreamSynchronize", result));
}

unsigned long long cvt_rt_stream_id(const cvt_rt_call *call)
{
    if (!cvt_rt_cuda_runs()) return 0;
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    unsigned long long id = 0;
    if (cvt_rt_stream_needs_no_scope(call->stream) &&
        driver->stream_id(call->stream, &id) == CUDA_SUCCESS)
        return id + 1;

    const cvt_rt_call quiet = cvt_rt_quietly(call);
    cvt_rt_scope scope;
    if (cvt_rt_stream_visit(&quiet, &scope) != CVT_OK) return 0;
    const bool known = scope.context && driver->stream_id(call->stream, &id) == CUDA_SUCCESS;
    cvt_rt_device_leave(&scope);
    return known ? id + 1 : 0;
}

cvt_status cvt_rt_stream_create(const cvt_rt_call *call, cvt_stream *stream)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    const CUresult result = cvt_rt_cuda_driver()->create_stream(stream, CU_STREAM_DEFAULT);
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "cuStreamCreate", result));
}

cvt_status cvt_rt_stream_destroy(const cvt_rt_call *call)
{
    cvt_rt_scope scope;
    if (cvt_rt_cuda_driver()->device_count == 0) return cvt_rt_no_gpu(call);
    CVT_RT_TRY(cvt_rt_stream_visit(call, &scope));
    const CUresult result =
        scope.context ? cvt_rt_cuda_driver()->destroy_stream(call->stream) : CUDA_SUCCESS;
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "cuStreamDestroy", result));
}

/* It is made in the owner, so that it does not end with a green context. */
static void make_private_stream(cvt_rt_context *home)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUstream made = NULL;
    CUstream none = NULL;
    cvt_rt_scope scope;
    if (!cvt_rt_owner_visit(home, &scope)) return;
    if (driver->create_stream(&made, CU_STREAM_NON_BLOCKING) == CUDA_SUCCESS &&
        !atomic_compare_exchange_strong(&home->private_stream, &none, made))
        driver->destroy_stream(made);
    cvt_rt_device_leave(&scope);
}

void cvt_rt_use_private_stream(cvt_rt_call *call)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    cvt_rt_scope scope;
    if (cvt_rt_device_visit(&quiet, &scope) != CVT_OK) return;
    cvt_rt_context *home = scope.context ? scope.context->home : NULL;
    if (home && !home->private_stream) make_private_stream(home);
    if (home && home->private_stream) call->stream = home->private_stream;
    cvt_rt_device_leave(&scope);
}

/* cuCtxSynchronize fails during a capture on any stream of any thread, and ruins the capture, and
 * there is no asking first. Freeing pinned memory waits for the same work, and does neither. */
static CUresult wait_for_current_context(void)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    void *memory = NULL;
    const CUresult result = driver->allocate_pinned(&memory, 1, CVT_RT_PINNED_FOR_ALL_DEVICES);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) return driver->wait_for_context();
    return result == CUDA_SUCCESS ? driver->free_pinned(memory) : result;
}

static CUresult wait_for_primary(CUcontext primary)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    CUresult result = driver->push_context(primary);
    if (result != CUDA_SUCCESS) return result;
    result = wait_for_current_context();
    driver->pop_context(&primary);
    return result;
}

cvt_status cvt_rt_device_wait(const cvt_rt_call *call)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_visit(call, &scope));
    if (!scope.context) return cvt_rt_leave_with(&scope, CVT_OK);

    const int device = scope.context->device;
    CUcontext primary = cvt_rt_active_primary(device);
    CUresult result = primary ? wait_for_primary(primary) : CUDA_SUCCESS;
    for (cvt_rt_context *c = cvt_rt_contexts(); c && result == CUDA_SUCCESS; c = c->next) {
        cvt_rt_scope there;
        if (c->device != device || !c->marker || c->home != c || c->owner == primary) continue;
        if (!cvt_rt_owner_visit(c, &there)) continue;
        result = wait_for_current_context();
        cvt_rt_device_leave(&there);
    }
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "waiting for the device", result));
}
