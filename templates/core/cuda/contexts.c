#include "contexts.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cvt_rt_context *_Atomic newest;

cvt_rt_context *cvt_rt_contexts(void)
{
    return newest;
}

/* An address that CUDA no longer knows has the id 0. */
static unsigned long long allocation_id(const void *pointer, CUcontext *owner)
{
    unsigned long long id = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_BUFFER_ID, CU_POINTER_ATTRIBUTE_CONTEXT};
    void *answers[] = {&id, owner};
    cvt_rt_cuda_driver()->pointer_attributes(2, asked, answers, (uintptr_t)pointer);
    return id;
}

bool cvt_rt_context_lives(cvt_rt_context *context)
{
    const void *marker = context->marker;
    CUcontext owner = NULL;
    if (!marker || context->ended || !cvt_rt_cuda_runs()) return false;
    if (allocation_id(marker, &owner) != context->marker_id) context->ended = true;
    return !context->ended;
}

/* A new context may have the handle of one that has ended. */
static cvt_rt_context *home_for(cvt_rt_context *context)
{
    for (cvt_rt_context *other = newest; other; other = other->next)
        if (other->owner == context->owner && cvt_rt_context_lives(other)) return other->home;
    return context;
}

static cvt_status mark(const cvt_rt_call *call, cvt_rt_context *context)
{
    void *marker = NULL;
    const CUresult result =
        cvt_rt_cuda_driver()->allocate_pinned(&marker, 1, CVT_RT_PINNED_FOR_ALL_DEVICES);
    CVT_RT_TRY(cvt_rt_driver_status(call, "cuMemHostAlloc", result));
    context->marker_id = allocation_id(marker, &context->owner);
    context->home = home_for(context);
    context->marker = marker;
    return CVT_OK;
}

__attribute__((cold)) static cvt_status find_or_add(
    const cvt_rt_call *call, unsigned long long id, cvt_rt_context **found)
{
    cvt_rt_context *context = newest;
    while (context && context->id != id) context = context->next;
    if (!context) {
        CUdevice device = 0;
        const CUresult result = cvt_rt_cuda_driver()->context_device(&device);
        CVT_RT_TRY(cvt_rt_driver_status(call, "cuCtxGetDevice", result));
        void *memory = NULL;
        CVT_RT_TRY(cvt_rt_malloc(call, sizeof *context, &memory));
        context = memory;
        *context = (cvt_rt_context){.next = newest, .id = id, .device = CVT_GPU(device)};
        newest = context;
    }
    *found = context;
    return context->marker ? CVT_OK : mark(call, context);
}

cvt_status cvt_rt_context_meet(
    const cvt_rt_call *call, unsigned long long id, cvt_rt_context **context)
{
    static _Thread_local cvt_rt_context *last;
    cvt_status status = CVT_OK;
    if (!last || last->id != id || !last->marker) {
        pthread_mutex_lock(&lock);
        status = find_or_add(call, id, &last);
        pthread_mutex_unlock(&lock);
    }
    *context = last;
    return status;
}

void cvt_rt_context_forget(cvt_rt_context *context)
{
    if (context->dependents > 0) return;
    cvt_rt_cuda_driver()->free_pinned(context->marker);
    context->marker = NULL;
}
