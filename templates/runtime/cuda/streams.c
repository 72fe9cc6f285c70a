/* Streams and events. */
#include "driver.h"

#include <stdlib.h>

struct cvt_rt_event {
    cudaEvent_t handle;
    int device;
    /* cudaDeviceReset ends the context, and leaves the handle dangling. */
    unsigned long long context;
};

cvt_status cvt_rt_stream_inspect(cvt_rt_call *call)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    call->capturing = false;
    if (driver->device_count == 0) return CVT_OK;

    CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
    CUresult result = CUDA_ERROR_INVALID_CONTEXT;
    /* Every call comes through here. A stream of the user's own knows its context. */
    const bool is_default = (uintptr_t)call->stream <= (uintptr_t)CU_STREAM_PER_THREAD;
    if (!cvt_rt_cuda_exiting() &&
        (!is_default || (driver->device_count == 1 && cvt_rt_has_context(driver))))
        result = driver->is_capturing(call->stream, &capture);
    if (result != CUDA_SUCCESS) {
        cvt_rt_scope scope;
        CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
        result = driver->is_capturing(call->stream, &capture);
        /* cudaDeviceReset leaves its context current, for a runtime call to start again. */
        if (result == CUDA_ERROR_CONTEXT_IS_DESTROYED &&
            CVT_RT_CUDA(call, cudaFree, NULL) == CVT_OK)
            result = driver->is_capturing(call->stream, &capture);
        cvt_rt_device_leave(&scope);
    }
    if (result == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT)
        return CVT_RT_FAIL(
            call, CVT_ERROR_CAPTURE,
            "using the legacy default stream would break a capture that is under way");
    call->capturing = capture != CU_STREAM_CAPTURE_STATUS_NONE;
    return cvt_rt_driver_status(call, "cuStreamIsCapturing", result);
}

cvt_status cvt_rt_stream_wait(const cvt_rt_call *call)
{
    CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_WAITS));
    if (cvt_rt_cuda_driver()->device_count == 0) return CVT_OK;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(&scope, CVT_RT_CUDA(call, cudaStreamSynchronize, call->stream));
}

cvt_status cvt_rt_stream_create(const cvt_rt_call *call, bool independent, cvt_stream *stream)
{
    const unsigned flags = independent ? cudaStreamNonBlocking : cudaStreamDefault;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(&scope, CVT_RT_CUDA(call, cudaStreamCreateWithFlags, stream, flags));
}

cvt_status cvt_rt_stream_destroy(const cvt_rt_call *call)
{
    return CVT_RT_CUDA(call, cudaStreamDestroy, call->stream);
}

static cvt_status create_event(const cvt_rt_call *call, cvt_rt_event **event)
{
    cvt_rt_event made = {.device = call->device};
    void *memory = NULL;
    cvt_rt_cuda_driver()->context_id(NULL, &made.context);
    CVT_RT_TRY(cvt_rt_malloc(call, sizeof made, &memory));
    const cvt_status status =
        CVT_RT_CUDA(call, cudaEventCreateWithFlags, &made.handle, cudaEventDisableTiming);
    if (status != CVT_OK) {
        free(memory);
        return status;
    }
    *event = memory;
    **event = made;
    return CVT_OK;
}

cvt_status cvt_rt_event_record(const cvt_rt_call *call, cvt_rt_event **event)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    cvt_status status = *event ? CVT_OK : create_event(call, event);
    if (status == CVT_OK)
        status = CVT_RT_CUDA(call, cudaEventRecord, (*event)->handle, call->stream);
    return cvt_rt_leave_with(&scope, status);
}

cvt_status cvt_rt_event_precede_stream(const cvt_rt_call *call, cvt_rt_event *event)
{
    if (!event) return CVT_OK;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(
        &scope, CVT_RT_CUDA(call, cudaStreamWaitEvent, call->stream, event->handle, 0));
}

static cvt_status if_still_there(
    const cvt_rt_call *call, const cvt_rt_event *event, const char *name,
    cudaError_t (*function)(cudaEvent_t))
{
    if (!event) return CVT_OK;
    const cvt_rt_call there = cvt_rt_on(call, event->device);
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(&there, &scope));
    unsigned long long context = 0;
    cvt_rt_cuda_driver()->context_id(NULL, &context);
    const cudaError_t error = context == event->context ? function(event->handle) : cudaSuccess;
    return cvt_rt_leave_with(&scope, cvt_rt_cuda_status(call, name, error));
}

cvt_status cvt_rt_event_wait(const cvt_rt_call *call, cvt_rt_event *event)
{
    return if_still_there(call, event, "cudaEventSynchronize", cudaEventSynchronize);
}

void cvt_rt_event_destroy(const cvt_rt_call *call, cvt_rt_event *event)
{
    if_still_there(call, event, "cudaEventDestroy", cudaEventDestroy);
    free(event);
}
