/* Events. Each remembers its context, since destroying that destroys the event too. */
#include "scopes.h"

#include <stdlib.h>

struct cvt_rt_event {
    CUevent handle;
    cvt_rt_context *context;
    /* The host has waited for it since it was recorded, so nothing else needs to. */
    _Atomic bool passed;
};

/* It is made in the owner, so that it does not end with a green context. */
static cvt_status create(const cvt_rt_call *call, cvt_rt_context *home, cvt_rt_event **event)
{
    void *memory = NULL;
    CUevent handle = NULL;
    CUresult result = CUDA_ERROR_CONTEXT_IS_DESTROYED;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_malloc(call, sizeof **event, &memory));
    if (cvt_rt_owner_visit(home, &scope)) {
        result = cvt_rt_cuda_driver()->create_event(&handle, CU_EVENT_DISABLE_TIMING);
        cvt_rt_device_leave(&scope);
    }
    if (result != CUDA_SUCCESS) {
        free(memory);
        return cvt_rt_driver_failure(call, "cuEventCreate", result);
    }
    home->dependents++;
    *event = memory;
    **event = (cvt_rt_event){handle, home, false};
    return CVT_OK;
}

static cvt_status record_in(const cvt_rt_call *call, cvt_rt_context *home, cvt_rt_event **event)
{
    if (!*event || (*event)->context != home) {
        cvt_rt_event *fresh = NULL;
        const cvt_status status = create(call, home, &fresh);
        if (!fresh) return status;
        cvt_rt_event_destroy(call, *event);
        *event = fresh;
    }
    (*event)->passed = false;
    const CUresult result = cvt_rt_cuda_driver()->record_event((*event)->handle, call->stream);
    return cvt_rt_driver_status(call, "cuEventRecord", result);
}

cvt_status cvt_rt_event_record(const cvt_rt_call *call, cvt_rt_event **event)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_stream_visit(call, &scope));
    return cvt_rt_leave_with(
        &scope, scope.context ? record_in(call, scope.context->home, event) : CVT_OK);
}

static CUresult if_alive(const cvt_rt_event *event, CUresult (*function)(CUevent))
{
    cvt_rt_scope scope;
    if (!cvt_rt_owner_visit(event->context, &scope)) return CUDA_SUCCESS;
    const CUresult result = function(event->handle);
    cvt_rt_device_leave(&scope);
    return result;
}

cvt_status cvt_rt_event_poll(const cvt_rt_call *call, cvt_rt_event *event, bool *over)
{
    const CUresult result =
        event ? if_alive(event, cvt_rt_cuda_driver()->query_event) : CUDA_SUCCESS;
    *over = result == CUDA_SUCCESS;
    return result == CUDA_ERROR_NOT_READY ? CVT_OK
                                          : cvt_rt_driver_status(call, "cuEventQuery", result);
}

cvt_status cvt_rt_event_wait(const cvt_rt_call *call, cvt_rt_event *event)
{
    if (!event || event->passed) return CVT_OK;
    const CUresult result = if_alive(event, cvt_rt_cuda_driver()->wait_for_event);
    event->passed = result == CUDA_SUCCESS;
    return cvt_rt_driver_status(call, "cuEventSynchronize", result);
}

cvt_status cvt_rt_event_precede_stream(const cvt_rt_call *call, cvt_rt_event *event)
{
    cvt_rt_scope scope;
    if (!event || event->passed || !cvt_rt_context_lives(event->context)) return CVT_OK;
    CVT_RT_TRY(cvt_rt_stream_visit(call, &scope));
    if (!scope.context) return cvt_rt_leave_with(&scope, cvt_rt_event_wait(call, event));
    const CUresult result = cvt_rt_cuda_driver()->follow_event(call->stream, event->handle, 0);
    return cvt_rt_leave_with(&scope, cvt_rt_driver_status(call, "cuStreamWaitEvent", result));
}

void cvt_rt_event_destroy(const cvt_rt_call *call, cvt_rt_event *event)
{
    (void)call;
    if (!event) return;
    if_alive(event, cvt_rt_cuda_driver()->destroy_event);
    event->context->dependents--;
    free(event);
}
